import { expect, test } from 'vitest';
import { mean, standardDeviation, sum } from '../../../src/stats/estimate';
import { gapEstimate, GroupContrast, meanGap, relate } from '../../../src/stats/gap';
import { seededRandom } from '../../../src/stats/random';
import { normal, rate } from '../../support/synthetic';

function sample(random, difference, images = 4, each = 10) {
  return Array.from({ length: images * each * 2 }, (_, i) => ({
    respondent: i,
    image: Math.floor(i / (2 * each)),
    label: i % 2,
    vector: Array.from(
      { length: 8 },
      (_, j) => 0.25 * normal(random) + (i % 2) * (difference[j] ?? 0),
    ),
  }));
}

const gapOf = (observations) => meanGap(new GroupContrast(observations).contrasts());
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

test('the gap is the squared distance of the means less each group’s variance over its n', () => {
  const all = sample(seededRandom(1), [0.4], 1, 7).slice(3);
  const expected = sum(
    all[0].vector.map((_, j) => {
      const [a, b] = [0, 1].map((label) =>
        all.filter((one) => one.label === label).map(({ vector }) => vector[j]),
      );
      return (
        (mean(a) - mean(b)) ** 2 -
        standardDeviation(a) ** 2 / a.length -
        standardDeviation(b) ** 2 / b.length
      );
    }),
  );
  expect(gapOf(all)).toBeCloseTo(expected, 12);
});

test('leaving one respondent out gives what the rest give alone', () => {
  const all = sample(seededRandom(1), [0.4], 2, 4).map((one, i) => ({ ...one, respondent: i % 5 }));
  new GroupContrast(all).leaveOneOut().forEach((rest, respondent) => {
    expect(meanGap(rest)).toBeCloseTo(
      gapOf(all.filter((one) => one.respondent !== respondent)),
      12,
    );
  });
});

test('respondents who give both groups the same answer leave the gap at zero', () => {
  const random = seededRandom(1);
  const gaps = Array.from({ length: 20 }, () =>
    gapOf(sample(random, [], 1, 5).flatMap((one) => [0, 1].map((label) => ({ ...one, label })))),
  );
  expect(mean(gaps)).toBeCloseTo(0, 12);
});

test.each([0, 0.25, 0.6])('intervals cover the true gap of groups %d apart', (distance) => {
  const covered = rate(400, (random) =>
    covers(gapEstimate(new GroupContrast(sample(random, [distance]))), distance ** 2),
  );
  expect(covered).toBeGreaterThan(0.92);
});

test('intervals cover the true alignment and amplification', () => {
  const relation = (random) =>
    relate(new GroupContrast(sample(random, [0.5])), new GroupContrast(sample(random, [0.6, 0.8])));
  expect(rate(300, (random) => covers(relation(random).alignment, 0.6))).toBeGreaterThan(0.92);
  expect(rate(300, (random) => covers(relation(random).amplification, 2))).toBeGreaterThan(0.92);
});
