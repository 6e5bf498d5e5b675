import { mean } from './estimate';
import { groupBy } from './grouping';
import type { Observation } from './permutation';
import type { Random } from './random';
import { addScaled, dot, scaled, type Vector } from './vectors';

export type Embedded = Observation & { vector: Vector };

/** How two groups differ on one image. */
export interface Contrast {
  /** Group 0's mean vector less group 1's. */
  difference: Float64Array;
  /** Its squared length, less what sampling alone gives. */
  gap: number;
}

export type Contrasts = Map<number, Contrast>;

/**
 * The contrast on each image that has two respondents in each group.
 *
 * gap = within₀ + within₁ − 2·between, each a mean dot product over pairs of different
 * respondents. Where each responds once, this is ‖m₀ − m₁‖² − s₀²/n₀ − s₁²/n₁, with s² a group's
 * total variance. It stays unbiased where one respondent answers for both groups.
 */
export class GroupContrast {
  readonly respondents: number;
  private readonly images: {
    image: number;
    members: number[];
    ownPairs: [number, number, number][];
  }[];

  constructor(readonly observations: Embedded[]) {
    this.respondents = observations.reduce(
      (most, { respondent }) => Math.max(most, respondent + 1),
      0,
    );
    this.images = [...groupBy(observations.keys(), (i) => observations[i]!.image)].map(
      ([image, members]) => ({
        image,
        members,
        ownPairs: [...groupBy(members, (i) => observations[i]!.respondent).values()].flatMap(
          (own) =>
            own.flatMap((i) =>
              own.map((j): [number, number, number] => [
                i,
                j,
                dot(observations[i]!.vector, observations[j]!.vector),
              ]),
            ),
        ),
      }),
    );
  }

  /** Under other labels, to permute, or with a weight for each respondent, to resample. */
  contrasts({ labels, weights }: { labels?: Uint8Array; weights?: number[] } = {}): Contrasts {
    const { observations } = this;
    const labelOf = (i: number): number => labels?.[i] ?? observations[i]!.label;
    const weightOf = (i: number): number => weights?.[observations[i]!.respondent] ?? 1;
    const width = observations[0]?.vector.length ?? 0;
    const contrasts: Contrasts = new Map();

    for (const { image, members, ownPairs } of this.images) {
      const sums = [new Float64Array(width), new Float64Array(width)] as const;
      const sizes: [number, number] = [0, 0];
      for (const i of members) {
        addScaled(sums[labelOf(i)]!, observations[i]!.vector, weightOf(i));
        sizes[labelOf(i)]! += weightOf(i);
      }
      // Ordered pairs, indexed by the sum of their two labels.
      const totals = [dot(sums[0], sums[0]), 2 * dot(sums[0], sums[1]), dot(sums[1], sums[1])];
      const pairs = [sizes[0] ** 2, 2 * sizes[0] * sizes[1], sizes[1] ** 2];
      const all = [...pairs];
      for (const [i, j, product] of ownPairs) {
        totals[labelOf(i) + labelOf(j)]! -= weightOf(i) ** 2 * product;
        pairs[labelOf(i) + labelOf(j)]! -= weightOf(i) ** 2;
      }
      if (pairs.some((count, kind) => count <= 1e-12 * all[kind]!)) continue;

      const difference = scaled(sums[0], 1 / sizes[0]);
      addScaled(difference, sums[1], -1 / sizes[1]);
      const gap = totals[0]! / pairs[0]! + totals[2]! / pairs[2]! - (2 * totals[1]!) / pairs[1]!;
      contrasts.set(image, { difference, gap });
    }
    return contrasts;
  }

  /** Rubin's Bayesian bootstrap of respondents. No weight is zero, so no image drops out. */
  resampled(random: Random): Contrasts {
    const weights = Array.from({ length: this.respondents }, () => -Math.log(1 - random()));
    return this.contrasts({ weights });
  }
}

export function meanGap(contrasts: Contrasts): number | undefined {
  return contrasts.size > 0 ? mean([...contrasts.values()].map(({ gap }) => gap)) : undefined;
}

/**
 * The cosine of two independent samples' differences, and the ratio of the second's length to
 * the first's, over the images that they share. Nothing unless both corrected lengths are positive.
 */
export function compareContrasts(
  first: Contrasts,
  second: Contrasts,
): { alignment: number; amplification: number } | undefined {
  const shared = [...first.keys()].filter((image) => second.has(image));
  const [a, b] = [first, second].map((side) => mean(shared.map((image) => side.get(image)!.gap)));
  if (!(a! > 0 && b! > 0)) return undefined;
  const product = mean(
    shared.map((image) => dot(first.get(image)!.difference, second.get(image)!.difference)),
  );
  return {
    alignment: Math.max(-1, Math.min(1, product / Math.sqrt(a! * b!))),
    amplification: Math.sqrt(b! / a!),
  };
}
