import { type Estimate, mean, meanInterval } from '../../stats/estimate';
import { groupBy } from '../../stats/grouping';

export interface Mean {
  estimate: Estimate;
  /** How many values are behind it. */
  n: number;
  /** What its interval is over, if it has one. */
  over?: string;
}

/**
 * Over repeats and then over sets. With several sets the interval is over them. With one it is
 * over repeats, and so tells only how much the order of presentation matters.
 */
export function meanOver<T extends { set: string }>(
  units: T[],
  valueOf: (unit: T) => number | undefined,
  [least, most] = [-1, 1],
): Mean | undefined {
  const valued = units
    .map((unit) => ({ set: unit.set, value: valueOf(unit) ?? NaN }))
    .filter(({ value }) => Number.isFinite(value));
  const sets = [...groupBy(valued, ({ set }) => set).values()].map((own) =>
    own.map(({ value }) => value),
  );
  if (sets.length === 0) return undefined;
  const { value, low, high } = meanInterval(sets.length > 1 ? sets.map(mean) : sets[0]!);
  if (low === undefined || high === undefined) return { estimate: { value }, n: 1 };
  return {
    estimate: { value, low: Math.max(least, low), high: Math.min(most, high) },
    n: valued.length,
    over:
      sets.length > 1
        ? `interval over ${sets.length} sets`
        : `interval over ${valued.length} repeats`,
  };
}
