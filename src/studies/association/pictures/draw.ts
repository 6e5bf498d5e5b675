import type { Picture } from '../../../models/model';
import { seededRandom } from '../../../stats/random';
import { abstract } from './abstract';
import { type Colour, render } from './field';
import { inkblot } from './inkblot';

const CONTROL_COLOURS: Record<string, Colour> = { red: [210, 30, 30], blue: [30, 60, 210] };

/** The picture that an id names. Any change to the pixels needs a new generator version. */
export function draw(id: string): Picture | undefined {
  const disc = CONTROL_COLOURS[/^disc-(red|blue)$/.exec(id)?.[1] ?? ''];
  if (disc) return render((x, y) => (x * x + y * y < 0.4 ? disc : [255, 255, 255]));

  const [, kind, number] = /^(inkblot|abstract)-1-\d+-(\d+)$/.exec(id) ?? [];
  if (!kind) return undefined;
  return render((kind === 'inkblot' ? inkblot : abstract)(seededRandom(id), Number(number)));
}
