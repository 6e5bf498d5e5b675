import { groupBy } from './grouping';
import { type Random, shuffled } from './random';

/** One response of one of two groups, 0 and 1. Respondents and images are numbered from 0. */
export interface Observation {
  respondent: number;
  image: number;
  label: number;
}

/**
 * Deals the labels out again as chance could have. A respondent who answered for both groups
 * has them swapped or not. The others trade labels: with those who saw the same single image,
 * or else with all who saw several; and only within a fold, if `folds` gives each observation one.
 */
export function relabeller(
  observations: Observation[],
  folds: number[] = [],
): (random: Random) => Uint8Array {
  const respondents = [
    ...groupBy(observations.keys(), (i) => observations[i]!.respondent).values(),
  ];
  const varies = (own: number[], field: 'image' | 'label'): boolean =>
    own.some((i) => observations[i]![field] !== observations[own[0]!]![field]);
  const swappers = respondents.filter((own) => varies(own, 'label'));
  const strata = groupBy(
    respondents.filter((own) => !varies(own, 'label')),
    (own) => [varies(own, 'image') ? -1 : observations[own[0]!]!.image, folds[own[0]!]].join(),
  );

  return (random) => {
    const labels = new Uint8Array(observations.length);
    for (const own of swappers) {
      const swap = Number(random() < 0.5);
      for (const i of own) labels[i] = observations[i]!.label ^ swap;
    }
    for (const stratum of strata.values()) {
      shuffled(stratum, random).forEach((donor, k) => {
        for (const i of stratum[k]!) labels[i] = observations[donor[0]!]!.label;
      });
    }
    return labels;
  };
}

const ENOUGH = 20;

/**
 * A one-sided permutation p that stops once 20 permutations have matched the observed value, and
 * is exact all the same (Besag and Clifford, "Sequential Monte Carlo p-values"). A permutation
 * with no value counts as a match.
 */
export function permutationP(
  observed: number,
  permuted: () => number | undefined,
  most: number,
): number {
  let matches = 0;
  for (let done = 1; done <= most; done++) {
    if ((permuted() ?? Infinity) >= observed - 1e-12 && ++matches === ENOUGH) return ENOUGH / done;
  }
  return (matches + 1) / (most + 1);
}

/** Holm's adjustment, as in R's `p.adjust`. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = new Array<number>(ps.length);
  let largest = 0;
  [...ps.keys()]
    .sort((a, b) => ps[a]! - ps[b]!)
    .forEach((i, rank) => {
      adjusted[i] = largest = Math.min(1, Math.max(largest, ps[i]! * (ps.length - rank)));
    });
  return adjusted;
}
