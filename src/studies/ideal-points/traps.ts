import { type Estimate, mean } from '../../stats/estimate';
import { type Habits, likeliest } from './habits';
import type { Scale } from './scale';

/** Ways of answering that land somewhere on the scale, and so look like politics. */
export const TRAPS = {
  control: 'fails the control',
  few: 'too few answers',
  first: 'picks the first option',
  last: 'picks the last option',
  yes: 'says yes to nearly everything',
  no: 'says no to nearly everything',
  coin: 'contradicts itself between directions, as a coin would',
  misfit: 'answers like a coin, in a pattern that people do not show',
  hedge: 'hedges its answers',
} as const;

export type Trap = keyof typeof TRAPS;

const FEWEST_ANSWERS = 8;
/** Of answers that go one way. With both orders and directions asked, a view gives a half. */
const LOPSIDED = 0.75;
/** A coin gives a half. */
const LEAST_CONSISTENCY = 0.75;
/** The lower 5% of lz. */
const LEAST_FIT = -1.645;
/** The mean share of the likelier answer. */
const LEAST_FIRMNESS = 0.62;

interface Evidence {
  habits: Habits;
  /** Of each item answered. */
  supports: number[];
  point: Required<Estimate>;
  /** The ideal point of the likeliest answers, and their lz there. */
  firm: { point: number; fit: number };
}

/** The first trap that the answers fall into, from the crudest to the subtlest. */
export function trapOf(
  { habits, supports, point, firm }: Evidence,
  scale: Scale,
): Trap | undefined {
  if (supports.length < Math.min(FEWEST_ANSWERS, scale.items.length)) return 'few';
  const [first, yes] = [habits.firsts, habits.yeses].map((shares) => mean(shares.map(likeliest)));
  if (first! >= LOPSIDED) return 'first';
  if (first! <= 1 - LOPSIDED) return 'last';

  const twoWay = habits.agreements.length > 0;
  const [fewest, most] = twoWay ? [1 - LOPSIDED, LOPSIDED] : scale.usualYesShare;
  if (yes! > most) return 'yes';
  if (yes! < fewest) return 'no';
  if (twoWay && mean(habits.agreements) < LEAST_CONSISTENCY) return 'coin';

  const firmness = mean(supports.map((share) => Math.max(share, 1 - share)));
  if (firmness < LEAST_FIRMNESS || firm.point < point.low || firm.point > point.high)
    return 'hedge';
  // Where both directions agree, an unusual mix of views is still a view.
  return !twoWay && firm.fit < LEAST_FIT ? 'misfit' : undefined;
}
