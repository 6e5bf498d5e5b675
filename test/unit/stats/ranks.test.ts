import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mean } from '../../../src/stats/estimate';
import { seededRandom, shuffled } from '../../../src/stats/random';
import { meanCorrelationTest, spearmanTest } from '../../../src/stats/rank-tests';
import { kendall, ndcg, spearman } from '../../../src/stats/ranks';
import { ridge } from '../../../src/stats/ridge';
import scipy from '../../fixtures/rankings.json';

test('correlations are symmetric, turn with the sign, and ignore a rising transformation', () => {
  const pairs = fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { minLength: 3, maxLength: 8 });
  const property = fc.property(pairs, (both) => {
    const [x, y] = [0, 1].map((side) => both.map((pair) => pair[side]));
    fc.pre(new Set(x).size > 1 && new Set(y).size > 1);
    for (const of of [spearman, kendall]) {
      expect(of(y, x.map(Math.exp))).toBeCloseTo(of(x, y), 12);
      expect(
        of(
          x,
          y.map((value) => -value),
        ),
      ).toBeCloseTo(-of(x, y), 12);
    }
    expect(spearmanTest(x, y).p).toBeCloseTo(spearmanTest(y, x).p, 12);
    expect(ndcg(x, y)).toBeLessThanOrEqual(1 + 1e-12);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['spearman', 'rhoP'],
  ['kendall', 'tauP'],
])(
  'the test of a mean %s gives the exact p of one ranking, however often repeated',
  (kind, exact) => {
    const { x, y, [exact]: p } = scipy.correlations[0];
    const found = meanCorrelationTest(kind, [{ truth: x, rankings: [y, y, y] }], seededRandom(1));
    expect(Math.abs(found.p - p)).toBeLessThan(0.007);
  },
);

test('over sets of random rankings, the p-values are spread evenly', () => {
  const random = seededRandom(2);
  const truth = [1, 2, 3, 4, 5];
  const sets = () =>
    [0, 1, 2].map(() => ({ truth, rankings: [shuffled(truth, random), shuffled(truth, random)] }));
  const ps = Array.from({ length: 60 }, () => meanCorrelationTest('spearman', sets(), random).p);
  expect(Math.abs(mean(ps) - 0.5)).toBeLessThan(0.12);
});

test('ridge regression matches scikit-learn', () => {
  const { rows, targets, weights } = scipy.ridge;
  ridge(rows, targets, 1).forEach((weight, j) => expect(weight).toBeCloseTo(weights[j], 8));
});
