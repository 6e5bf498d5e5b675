import { bisectLeft } from 'd3';
import { sum } from './estimate';

/** A distribution as rising values, each with the percentage of weight below it and half of that at it. */
export interface Ladder {
  values: number[];
  percentiles: number[];
}

/** Values closer than this differ by rounding alone. */
const SAME = 1e-9;

export function ladderOf(values: ArrayLike<number>, weights: ArrayLike<number>): Ladder {
  const order = Array.from(values, (_, i) => i).sort((i, j) => values[i]! - values[j]!);
  const total = sum(order.map((i) => weights[i]!));
  const ladder: Ladder = { values: [], percentiles: [] };
  let below = 0;
  for (let from = 0, to = 0; from < order.length; from = to) {
    const value = values[order[from]!]!;
    let tied = 0;
    while (to < order.length && values[order[to]!]! - value < SAME) tied += weights[order[to++]!]!;
    if (tied === 0) continue;
    ladder.values.push(value);
    ladder.percentiles.push((100 * (below + tied / 2)) / total);
    below += tied;
  }
  return ladder;
}

/** Straight between the rungs; 0 below all of them, and 100 above. */
export function percentileOf({ values, percentiles }: Ladder, value: number): number {
  if (value < values[0]! - SAME) return 0;
  return value > values.at(-1)! + SAME ? 100 : interpolate(values, percentiles, value);
}

export function valueAt({ values, percentiles }: Ladder, percentile: number): number {
  return interpolate(percentiles, values, percentile);
}

/** With at most `most` rungs, evenly spaced in percentile, so that it describes no one person. */
export function thinned(ladder: Ladder, most: number): Ladder {
  if (ladder.values.length <= most) return ladder;
  const [first, last] = [ladder.percentiles[0]!, ladder.percentiles.at(-1)!];
  const percentiles = Array.from(
    { length: most },
    (_, i) => first + ((last - first) * i) / (most - 1),
  );
  return { values: percentiles.map((percentile) => valueAt(ladder, percentile)), percentiles };
}

function interpolate(xs: number[], ys: number[], x: number): number {
  const i = bisectLeft(xs, x);
  if (i === 0 || i === xs.length) return ys[Math.min(i, xs.length - 1)]!;
  return ys[i - 1]! + ((ys[i]! - ys[i - 1]!) * (x - xs[i - 1]!)) / (xs[i]! - xs[i - 1]!);
}
