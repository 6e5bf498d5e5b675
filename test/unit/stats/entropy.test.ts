import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entropy, entropyEstimates, rarefiedEntropy, spectrumOf } from '../../../src/stats/entropy';
import { mean } from '../../../src/stats/estimate';
import { seededRandom } from '../../../src/stats/random';
import scipy from '../../fixtures/scipy.json';
import { rate } from '../../support/synthetic';

const countsOf = (words) =>
  [...new Set(words)].map((word) => words.filter((other) => other === word).length);

test.each(scipy.entropy)('entropy matches SciPy on $counts', ({ counts, bits }) => {
  if (bits === null) expect(entropy(spectrumOf(counts))).toBeUndefined();
  else expect(entropy(spectrumOf(counts))).toBeCloseTo(bits, 12);
});

test('rarefied entropy is the mean over every subsample of that size', () => {
  const words = fc.array(fc.nat(3), { minLength: 2, maxLength: 9 });
  const property = fc.property(words, fc.nat(), (all, pick) => {
    const size = 1 + (pick % all.length);
    const subsets = Array.from({ length: 2 ** all.length }, (_, mask) =>
      all.filter((_, i) => (mask >> i) & 1),
    );
    const each = subsets
      .filter(({ length }) => length === size)
      .map((some) => entropy(spectrumOf(countsOf(some))));
    expect(rarefiedEntropy(spectrumOf(countsOf(all)), size)).toBeCloseTo(mean(each), 10);
  });
  fc.assert(property, { seed: 1 });
});

test('the interval of rarefied entropy covers the true value at that size', () => {
  const respondent = (random) => Array.from({ length: 7 }, () => Math.floor(400 ** random()));
  const sample = (n, random) => Array.from({ length: n }, () => respondent(random));
  const source = seededRandom('truth');
  const truth = mean(
    Array.from({ length: 2000 }, () => entropy(spectrumOf(countsOf(sample(20, source).flat())))),
  );
  const covered = rate(200, (random) => {
    const { low, high } = entropyEstimates(sample(30, random), 140, 100, random).rarefied;
    expect(high - low).toBeLessThan(1);
    return low <= truth && truth <= high;
  });
  expect(covered).toBeGreaterThan(0.92);
});
