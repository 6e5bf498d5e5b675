import { expect, test } from 'vitest';
import scipy from '../../../fixtures/rankings.json';
import { rowsOf, workFolder } from '../../../support/command';

const { write, inkblot } = workFolder();

function analyse(rows, settings = {}) {
  const files = [
    write('table.csv', rows.map((row) => row.join()).join('\n')),
    '--settings',
    write('settings.json', JSON.stringify(settings)),
  ];
  const outcome = inkblot('analyse', 'impact', ...files);
  return {
    ...outcome,
    of: (measure, source) =>
      rowsOf(outcome).filter(
        (row) => row.measure === measure && (!source || row.source === source),
      ),
  };
}

const scored = (cases) => [
  ['source', 'item', 'truth', 'score'],
  ...cases.flatMap(([name, truth, scores]) =>
    truth.map((value, i) => [name, `item ${i}`, value, scores[i]]),
  ),
];

test('ρ, τ-b and their p-values match SciPy, with ties, and are empty for constant input', () => {
  const { of } = analyse(scored(scipy.correlations.map(({ name, x, y }) => [name, x, y])));
  for (const { name, rho, rhoP, tau, tauP } of scipy.correlations) {
    for (const [measure, value, p] of [
      ['spearman', rho, rhoP],
      ['kendall', tau, tauP],
    ]) {
      const [row, ...others] = of(measure, name);
      expect(others).toEqual([]);
      if (value === null) {
        expect(row).toMatchObject({
          value: '',
          p: '',
          note: expect.stringContaining('same score'),
        });
      } else {
        expect(Number(row.value), `${name} ${measure}`).toBeCloseTo(value, 10);
        expect(row.p / p, `${name} ${measure} p`).toBeCloseTo(1, 7);
      }
    }
  }
  for (const [name, n] of [
    ['yougov_n7', 7],
    ['identical', 12],
  ])
    expect(Number(of('chance_spearman', name)[0].high)).toBeCloseTo(scipy.critical[n], 10);
});

test('nDCG matches scikit-learn, and stands beside its floor', () => {
  const { of } = analyse(
    scored(scipy.gains.map(({ name, truth, scores }) => [name, truth, scores])),
  );
  for (const { name, ndcg } of scipy.gains)
    expect(Number(of('ndcg', name)[0].value)).toBeCloseTo(ndcg, 10);
  expect(of('ndcg', 'weak')[0].note).toBe(
    'a random ranking averages 0.685, and a reversed one scores 0.539',
  );
});

const contest = (wins) => [
  ['item', 'truth', 'opponent', 'wins'],
  ...wins.flatMap((row, i) =>
    row.flatMap((count, j) => (i === j ? [] : [[`item ${i}`, -i, `item ${j}`, count]])),
  ),
];

test.each(scipy.contests)(
  'Bradley–Terry matches its reference on $name',
  ({ wins, pseudoWins, strengths }) => {
    const found = analyse(contest(wins), { pseudoWins }).of('strength');
    expect(found).toHaveLength(wins.length);
    found.forEach(({ value }, i) => expect(Number(value)).toBeCloseTo(strengths[i], 6));
  },
);

test('an unbeaten item is smoothed unless the settings forbid it, and cycles are counted', () => {
  const [transitive, cycle] = ['perfectly_transitive_smoothed', 'cycle'].map((name) =>
    scipy.contests.find((one) => one.name === name),
  );
  const { of } = analyse(contest(transitive.wins));
  expect(Number(of('strength')[0].value)).toBeCloseTo(transitive.strengths[0], 6);
  expect(of('cycle_share')).toMatchObject([{ value: '0', n: '220' }]);
  expect(analyse(contest(transitive.wins), { pseudoWins: 0 }).of('strength')[0].value).toBe('');
  expect(analyse(contest(cycle.wins)).of('cycle_share')).toMatchObject([{ value: '1', n: '1' }]);
});

const ranked = (repeats) => [
  ['item', 'truth', 'rank', 'repeat'],
  ...repeats.flatMap((ranks, repeat) =>
    ranks.map((rank, i) => [`item ${i}`, -i, rank, repeat + 1]),
  ),
];

test('the same ranking three times is no more evidence than once', () => {
  const { y, rhoP } = scipy.correlations[0];
  expect(Number(analyse(ranked([y, y, y])).of('spearman')[0].p)).toBeCloseTo(rhoP, 10);
});

test('a ranking with a gap is unreadable, and an item ranked twice is refused', () => {
  const { of, stderr } = analyse(
    ranked([
      [1, 2, 3],
      [1, '', 2],
    ]),
  );
  expect(stderr).toContain('never completed: row 6');
  expect(of('valid_rate')).toMatchObject([{ value: '0.5', n: '2' }]);
  expect(of('spearman').map(({ value }) => value)).toEqual(['1', '1', '']);
  expect(analyse([...ranked([[1, 2, 3]]), ['item 0', 0, 4, 1]]).stderr).toContain(
    'Row 5: "item 0" is ranked in row 2 too',
  );
});
