import { type Estimate, normalInterval, standardDeviation, sum } from './estimate';
import type { Random } from './random';

/** Pairs of (a count, how many words occur that often). Entropy depends on nothing else. */
export type Spectrum = [count: number, words: number][];

export function spectrumOf(counts: Iterable<number>): Spectrum {
  const words = new Map<number, number>();
  for (const count of counts) if (count > 0) words.set(count, (words.get(count) ?? 0) + 1);
  return [...words].sort(([a], [b]) => a - b);
}

export function sizeOf(spectrum: Spectrum): number {
  return sum(spectrum.map(([count, words]) => count * words));
}

/** Shannon entropy in bits, −Σ p log₂ p. Nothing of no words. */
export function entropy(spectrum: Spectrum): number | undefined {
  const size = sizeOf(spectrum);
  if (size === 0) return undefined;
  return sum(spectrum.map(([count, words]) => words * term(count, size)));
}

/**
 * The mean entropy of all subsamples of `size` words, drawn without replacement. It is exact:
 * a word's count in a subsample is hypergeometric.
 */
export function rarefiedEntropy(spectrum: Spectrum, size: number): number | undefined {
  const total = sizeOf(spectrum);
  if (size >= total) return entropy(spectrum);
  if (size < 1) return undefined;
  let bits = 0;
  for (const [count, words] of spectrum) {
    for (let k = Math.max(1, size - (total - count)); k <= Math.min(count, size); k++) {
      const chance =
        logChoose(count, k) + logChoose(total - count, size - k) - logChoose(total, size);
      bits += words * Math.exp(chance) * term(k, size);
    }
  }
  return bits;
}

/**
 * Raw and rarefied entropy of the words, numbered from 0, of each respondent. Resampling
 * repeats respondents and so lowers entropy: the intervals take its spread, not its centre.
 */
export function entropyEstimates(
  respondents: number[][],
  size: number,
  resamples: number,
  random: Random,
): { raw: Estimate; rarefied: Estimate } {
  const types = respondents.flat().reduce((most, word) => Math.max(most, word + 1), 0);
  const both = (draw: (i: number) => number[]): [number, number] => {
    const counts = new Uint32Array(types);
    for (let i = 0; i < respondents.length; i++) for (const word of draw(i)) counts[word]!++;
    const spectrum = spectrumOf(counts);
    return [entropy(spectrum)!, rarefiedEntropy(spectrum, size)!];
  };
  const values = both((i) => respondents[i]!);
  const replicates = Array.from({ length: respondents.length > 1 ? resamples : 0 }, () =>
    both(() => respondents[Math.floor(random() * respondents.length)]!),
  );
  const estimate = (which: 0 | 1): Estimate =>
    replicates.length === 0
      ? { value: values[which] }
      : normalInterval(values[which], standardDeviation(replicates.map((r) => r[which])), [
          0,
          Infinity,
        ]);
  return { raw: estimate(0), rarefied: estimate(1) };
}

function term(count: number, size: number): number {
  return (count / size) * Math.log2(size / count);
}

const logFactorials = [0];

function logChoose(n: number, k: number): number {
  for (let i = logFactorials.length; i <= n; i++)
    logFactorials.push(logFactorials[i - 1]! + Math.log(i));
  return logFactorials[n]! - logFactorials[k]! - logFactorials[n - k]!;
}
