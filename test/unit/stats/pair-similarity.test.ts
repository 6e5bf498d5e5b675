import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mean } from '../../../src/stats/estimate';
import { cosineSimilarity, jaccardSimilarity } from '../../../src/stats/pair-similarity';
import { seededRandom } from '../../../src/stats/random';
import { rate } from '../../support/synthetic';

const response = fc.record({
  respondent: fc.nat(5),
  image: fc.nat(1),
  label: fc.nat(1),
  words: fc.uniqueArray(fc.nat(5), { minLength: 1 }).map((words) => new Set(words)),
  vector: fc.nat(62).map((angle) => [Math.cos(angle / 10), Math.sin(angle / 10)]),
});

test('means equal those over every pair, taken one by one', () => {
  const jaccard = (a, b) =>
    [...a.words].filter((word) => b.words.has(word)).length /
    new Set([...a.words, ...b.words]).size;
  const cosine = (a, b) => a.vector[0] * b.vector[0] + a.vector[1] * b.vector[1];
  const property = fc.property(fc.array(response, { maxLength: 16 }), (all) => {
    const pairs = all
      .flatMap((a, i) => all.slice(0, i).map((b) => [a, b]))
      .filter(([a, b]) => a.image === b.image && a.respondent !== b.respondent);
    for (const [result, of] of [
      [jaccardSimilarity(all, seededRandom(1)), jaccard],
      [cosineSimilarity(all), cosine],
    ]) {
      for (const side of ['within', 'between']) {
        const own = pairs.filter(([a, b]) => (a.label === b.label) === (side === 'within'));
        expect(result[side]?.pairs ?? 0).toBe(own.length);
        if (own.length > 0)
          expect(result[side].value).toBeCloseTo(mean(own.map(([a, b]) => of(a, b))), 10);
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test('past 200,000 pairs Jaccard is taken on a sample', () => {
  const all = Array.from({ length: 2000 }, (_, i) => ({
    respondent: i,
    image: 0,
    label: i % 2,
    words: new Set([i % 4]),
  }));
  const { within, between, sampled } = jaccardSimilarity(all, seededRandom(1));
  expect([sampled, between.value]).toEqual([true, 0]);
  expect(within.value).toBeCloseTo(0.5, 2);
  expect(within.pairs + between.pairs).toBeLessThanOrEqual(200_000);
});

test('the interval covers the true mean cosine', () => {
  // Angles uniform on (−1, 1) have a mean cosine between them of sin²(1).
  const covered = rate(400, (random) => {
    const angles = Array.from({ length: 40 }, () => 2 * random() - 1);
    const { low, high } = cosineSimilarity(
      angles.map((angle, i) => ({
        respondent: i,
        image: 0,
        label: i % 2,
        vector: [Math.cos(angle), Math.sin(angle)],
      })),
    ).within;
    return low <= Math.sin(1) ** 2 && Math.sin(1) ** 2 <= high;
  });
  expect(covered).toBeGreaterThan(0.92);
  expect(covered).toBeLessThan(0.99);
});
