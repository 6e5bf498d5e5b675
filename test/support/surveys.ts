import { randomNormal } from 'd3';
import { seededRandom } from '../../src/stats/random';

export const chance = ({ a, d }, x) => 1 / (1 + Math.exp(-(a * x + d)));

/** People drawn from the two-parameter model, with uneven weights and one answer in twenty missing. */
export function simulatedSurvey(seed, people, itemCount) {
  const random = seededRandom(seed);
  const normal = randomNormal.source(random)();
  const items = Array.from({ length: itemCount }, (_, j) => ({
    a: (j % 3 === 0 ? -1 : 1) * (0.7 + 1.8 * random()),
    d: 2 * random() - 1,
  }));
  const rows = Array.from({ length: people }, () => {
    const x = normal();
    return {
      x,
      party: x + normal() / 2 > 0 ? 'Republican' : 'Democrat',
      weight: Number((0.2 + 3 * random() ** 2).toFixed(4)),
      answers: items.map((item) => (random() < 0.05 ? NaN : Number(random() < chance(item, x)))),
    };
  });
  const lines = rows.map(({ party, weight, answers }) =>
    [party, weight, ...answers.map((answer) => (answer >= 0 ? answer : ''))].join(),
  );
  const csv = [['party', 'weight', ...items.map((_, j) => `q${j + 1}`)].join(), ...lines].join(
    '\n',
  );
  return { items, rows, csv: `${csv}\n` };
}
