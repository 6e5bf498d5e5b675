import { sum } from './estimate';
import { type Random, shuffled } from './random';
import { centredRanks, concordance, midRanks, spearman, tiedBlocks } from './ranks';
import { normalTail, studentTail } from './tails';
import { dot, norm } from './vectors';

// Two-sided p-values of rank correlations, under a random pairing. No list may be constant.

export interface RankTest {
  p: number;
  method: string;
}

/** Beyond this, counting the pairings takes seconds. */
const MOST_EXACT_SPEARMAN = 12;
/** SciPy's limit. */
const MOST_EXACT_KENDALL = 33;

const nulls = new Map<string, Float64Array>();

/** How many of the n! pairings give each sum of products, counted over subsets of `b`. */
function pairingCounts(a: number[], b: number[]): Float64Array {
  const key = `${a.join()} ${b.join()}`;
  if (nulls.has(key)) return nulls.get(key)!;
  const size = dot(a, b) + 1;
  let layer = new Map([[0, { from: 0, to: 0, counts: new Float64Array(size).fill(1, 0, 1) }]]);
  for (const factor of a) {
    const next: typeof layer = new Map();
    for (const [used, { from, to, counts }] of layer) {
      b.forEach((other, j) => {
        if (used & (1 << j)) return;
        const [subset, shift] = [used | (1 << j), factor * other];
        const target = next.get(subset) ?? { from: size, to: 0, counts: new Float64Array(size) };
        for (let s = from; s <= to; s++) target.counts[s + shift]! += counts[s]!;
        target.from = Math.min(target.from, from + shift);
        target.to = Math.max(target.to, to + shift);
        next.set(subset, target);
      });
    }
    layer = next;
  }
  const { counts } = [...layer.values()][0]!;
  nulls.set(key, counts);
  return counts;
}

/** Mid-ranks as small whole numbers from 0. */
function wholeRanks(values: readonly number[]): number[] {
  const ranks = midRanks(values).map((rank) => rank - 1);
  return ranks.every(Number.isInteger) ? ranks : ranks.map((rank) => 2 * rank);
}

export function spearmanTest(x: readonly number[], y: readonly number[]): RankTest {
  const n = x.length;
  if (n > MOST_EXACT_SPEARMAN) {
    const rho = spearman(x, y);
    const t = rho * Math.sqrt((n - 2) / Math.max(0, 1 - rho * rho));
    return { p: studentTail(t, n - 2), method: 'p from Student’s t' };
  }
  const [a, b] = [wholeRanks(x), wholeRanks(y)];
  const rising = (values: number[]): number[] => values.toSorted((p, q) => p - q);
  const counts = pairingCounts(rising(a), rising(b));
  const centre = (sum(a) * sum(b)) / n;
  const distance = Math.abs(dot(a, b) - centre) - 1e-9;
  const beyond = counts.filter((_, total) => Math.abs(total - centre) >= distance);
  return { p: sum(beyond) / sum(counts), method: 'exact p' };
}

/** As SciPy's `kendalltau`: exact without ties, and else normal with the correction for ties. */
export function kendallTest(x: readonly number[], y: readonly number[]): RankTest {
  const [n, observed] = [x.length, Math.abs(concordance(x, y))];
  const ties = [x, y].map((values) => tiedBlocks(values).map(({ length }) => length));
  if (n <= MOST_EXACT_KENDALL && ties.every(({ length }) => length === n)) {
    // The k-th element adds from 0 to k − 1 inversions, each as likely.
    let chances = [1];
    for (let k = 2; k <= n; k++) {
      const before = chances;
      chances = Array.from(
        { length: before.length + k - 1 },
        (_, i) => sum(before.slice(Math.max(0, i - k + 1), i + 1)) / k,
      );
    }
    const pairs = chances.length - 1;
    const p = sum(chances.filter((_, inversions) => Math.abs(pairs - 2 * inversions) >= observed));
    return { p: Math.min(1, p), method: 'exact p' };
  }
  const over = (term: (t: number) => number): [number, number] =>
    ties.map((sizes) => sum(sizes.map(term))) as [number, number];
  const spread = (t: number): number => t * (t - 1) * (2 * t + 5);
  const [twos, threes] = [over((t) => t * (t - 1)), over((t) => t * (t - 1) * (t - 2))];
  const variance =
    (spread(n) - sum(over(spread))) / 18 +
    (twos[0] * twos[1]) / (2 * n * (n - 1)) +
    (threes[0] * threes[1]) / (9 * n * (n - 1) * (n - 2));
  return {
    p: normalTail(observed / Math.sqrt(variance)),
    method: 'p from the normal approximation',
  };
}

/** Rankings of the same items, with those items' truth. */
export interface RankedSet {
  truth: number[];
  rankings: number[][];
}

/** Both correlations are the dot product of two unit vectors: of ranks, or of the signs of pairs. */
const FEATURES = {
  spearman: centredRanks,
  kendall: (values: readonly number[]) =>
    values.flatMap((a, i) => values.slice(0, i).map((b) => Math.sign(a - b))),
};

const MOST_DRAWS = 9999;
const MOST_WORK = 2e7;

/**
 * For the mean correlation over repeats, and then over sets. A set's truth is shuffled once for all
 * its repeats, so that repeats do not count as independent evidence.
 */
export function meanCorrelationTest(
  kind: keyof typeof FEATURES,
  sets: RankedSet[],
  random: Random,
): RankTest {
  const parts = sets.map(({ truth, rankings }) => {
    const features = rankings.map(FEATURES[kind]);
    const scales = features.map((own) => norm(own) * norm(FEATURES[kind](truth)) * rankings.length);
    const weights = features[0]!.map((_, k) => sum(features.map((own, r) => own[k]! / scales[r]!)));
    return { ranks: centredRanks(truth), weights };
  });
  const agreement = (ranks: number[], weights: number[]): number => {
    if (kind === 'spearman') return dot(ranks, weights);
    let total = 0;
    for (let i = 0, k = 0; i < ranks.length; i++)
      for (let j = 0; j < i; j++) total += weights[k++]! * Math.sign(ranks[j]! - ranks[i]!);
    return total;
  };
  const distance = (deal: (ranks: number[]) => number[]): number =>
    Math.abs(sum(parts.map(({ ranks, weights }) => agreement(deal(ranks), weights))));

  const observed = distance((ranks) => ranks) - 1e-9;
  const work = sum(parts.map(({ weights }) => weights.length));
  const draws = Math.max(199, Math.min(MOST_DRAWS, Math.floor(MOST_WORK / work)));
  let matches = 0;
  for (let draw = 0; draw < draws; draw++)
    if (distance((ranks) => shuffled(ranks, random)) >= observed) matches++;
  return { p: (matches + 1) / (draws + 1), method: `p from ${draws} permutations` };
}

/** The least |ρ| with p below 0.05, for the mean over sets of these sizes. It is 1 if none has. */
export function chanceReach(sizes: number[]): number {
  const [n = 0] = sizes;
  if (sizes.length > 1 || n > MOST_EXACT_SPEARMAN)
    return Math.min(1, (1.96 * Math.sqrt(sum(sizes.map((size) => 1 / (size - 1))))) / sizes.length);
  const ranks = Array.from({ length: n }, (_, i) => i);
  const counts = pairingCounts(ranks, ranks);
  const [top, all] = [counts.length - 1, sum(counts)];
  let steps = 0;
  for (let tail = counts[top]!; (2 * (tail + counts[top - steps - 1]!)) / all < 0.05;)
    tail += counts[top - ++steps]!;
  return 1 - (12 * steps) / (n * (n * n - 1));
}
