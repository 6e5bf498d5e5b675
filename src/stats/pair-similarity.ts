import { type Estimate, jackknifeError, normalInterval } from './estimate';
import { groupBy } from './grouping';
import type { Observation } from './permutation';
import { pick, type Random } from './random';
import { addScaled, dot, type Vector } from './vectors';

// Means over pairs of responses to the same image by different respondents, pooled over images.

export interface PairMean extends Estimate {
  pairs: number;
}

export interface Similarity {
  within: PairMean | undefined;
  between: PairMean | undefined;
}

const MOST_PAIRS = 200_000;

/** Sums over pairs, and over each respondent's pairs, so that one can be left out at no cost. */
class PairTally {
  private total = 0;
  private pairs = 0;
  private readonly own = new Map<number, { total: number; pairs: number }>();

  /** Every pair is added twice, once for each of its respondents. */
  add(respondent: number, total: number, pairs: number): void {
    if (pairs === 0) return;
    this.total += total / 2;
    this.pairs += pairs / 2;
    const own = this.own.get(respondent) ?? { total: 0, pairs: 0 };
    own.total += total;
    own.pairs += pairs;
    this.own.set(respondent, own);
  }

  /** With a jackknife interval over respondents. */
  mean(range: [number, number]): PairMean | undefined {
    if (this.pairs === 0) return undefined;
    const without = [...this.own.values()].map((own) =>
      own.pairs < this.pairs ? (this.total - own.total) / (this.pairs - own.pairs) : NaN,
    );
    const value = Math.min(range[1], Math.max(range[0], this.total / this.pairs));
    return { ...normalInterval(value, jackknifeError(without), range), pairs: this.pairs };
  }
}

/** Jaccard's |A ∩ B| / |A ∪ B| of word sets. Past 200,000 pairs, on a sample of that many. */
export function jaccardSimilarity(
  observations: (Observation & { words: Set<number> })[],
  random: Random,
): Similarity & { sampled: boolean } {
  type Response = (typeof observations)[number];
  const [within, between] = [new PairTally(), new PairTally()];
  const add = (a: Response, b: Response): void => {
    if (a.respondent === b.respondent) return;
    let shared = 0;
    for (const word of a.words) if (b.words.has(word)) shared++;
    const index = shared / (a.words.size + b.words.size - shared);
    const tally = a.label === b.label ? within : between;
    tally.add(a.respondent, index, 1);
    tally.add(b.respondent, index, 1);
  };

  const images = [...groupBy(observations, ({ image }) => image).values()];
  const pairsIn = ({ length }: Response[]): number => (length * (length - 1)) / 2;
  const share = MOST_PAIRS / images.reduce((pairs, image) => pairs + pairsIn(image), 0);
  for (const image of images) {
    if (share >= 1) {
      image.forEach((a, i) => image.slice(0, i).forEach((b) => add(a, b)));
    } else {
      for (let k = 0; k < share * pairsIn(image); k++)
        add(pick(image, random), pick(image, random));
    }
  }
  return { within: within.mean([0, 1]), between: between.mean([0, 1]), sampled: share < 1 };
}

/** Of unit vectors. A response's cosines with a whole group add up to one dot product. */
export function cosineSimilarity(observations: (Observation & { vector: Vector })[]): Similarity {
  const [within, between] = [new PairTally(), new PairTally()];
  for (const image of groupBy(observations, (response) => response.image).values()) {
    const groups = [...groupBy(image, ({ label }) => label)].map(([label, members]) => {
      const total = new Float64Array(image[0]!.vector.length);
      for (const { vector } of members) addScaled(total, vector, 1);
      return { label, total, size: members.length };
    });
    for (const own of groupBy(image, ({ respondent }) => respondent).values()) {
      for (const response of own) {
        for (const { label, total, size } of groups) {
          const same = own.filter((other) => other.label === label);
          const cosines = same.reduce(
            (rest, other) => rest - dot(response.vector, other.vector),
            dot(response.vector, total),
          );
          (label === response.label ? within : between).add(
            response.respondent,
            cosines,
            size - same.length,
          );
        }
      }
    }
  }
  return { within: within.mean([-1, 1]), between: between.mean([-1, 1]) };
}
