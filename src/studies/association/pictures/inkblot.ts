import { pick, type Random } from '../../../stats/random';
import { type Colour, glaze, noise, type Painting, PAPER, ramp } from './field';

const BLACK: Colour = [16, 18, 28];
const TINTS: Colour[] = [
  [205, 50, 50],
  [45, 105, 170],
  [225, 140, 45],
  [50, 135, 115],
];

interface Drop {
  x: number;
  y: number;
  radius: number;
}

/** Ink on one half of a sheet that is then folded. Even-numbered blots have a second colour. */
export function inkblot(random: Random, number: number): Painting {
  const seed = Math.floor(random() * 2 ** 30);
  const layers = [{ colour: BLACK, drops: trails(random, 5, 0) }];
  if (number % 2 === 0) {
    layers.unshift({ colour: pick(TINTS, random), drops: trails(random, 3, 0.35) });
  }
  return (signedX, y) => {
    const x = Math.abs(signedX);
    const warpedX = x + 0.17 * noise(seed, x * 4, y * 4, 5);
    const warpedY = y + 0.17 * noise(seed + 1, x * 4, y * 4, 5);
    let colour = PAPER;
    layers.forEach(({ colour: ink, drops }, layer) => {
      const depth = wetness(drops, warpedX, warpedY);
      if (depth < 0.3) return;
      const pooling = 0.86 + 0.3 * noise(seed + 2 + layer, signedX * 5, y * 5, 4);
      const rim = 0.25 * (1 - ramp(0.36, 0.6, depth));
      colour = glaze(colour, ink, ramp(0.31, 0.36, depth) * (pooling + rim));
    });
    return colour;
  };
}

/** Runs of shrinking drops that wander from near the fold, and a few splashes. */
function trails(random: Random, count: number, offset: number): Drop[] {
  const drops: Drop[] = [];
  for (let trail = 0; trail < count; trail++) {
    let x = offset * random() + 0.1 * random();
    let y = (1.2 * (trail + random())) / count - 0.6;
    let radius = 0.14 + 0.12 * random();
    let slope = 2 * random() - 1;
    const length = 2 + Math.floor(random() * 7);
    for (let step = 0; step < length && x < 0.75 && Math.abs(y) < 0.75; step++) {
      drops.push({ x, y, radius });
      slope += 1.4 * random() - 0.7;
      const stride = (0.85 * radius) / Math.sqrt(1 + slope * slope);
      x += stride;
      y += stride * slope;
      radius *= 0.7 + 0.32 * random();
    }
  }
  for (let splash = 0; splash < count; splash++) {
    drops.push({ x: 0.2 + 0.55 * random(), y: 1.5 * random() - 0.75, radius: 0.05 * random() });
  }
  return drops;
}

function wetness(drops: Drop[], x: number, y: number): number {
  let sum = 0;
  for (const drop of drops) {
    const [dx, dy] = [x - drop.x, y - drop.y];
    const inside = 1 - (dx * dx + dy * dy) / (drop.radius * drop.radius);
    if (inside > 0) sum += inside * inside;
  }
  return sum;
}
