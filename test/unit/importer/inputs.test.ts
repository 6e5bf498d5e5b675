import { describe, expect, test } from 'vitest';
import { NODE } from '../../../src/hosts/node/platform';
import { analyseOn } from '../../../src/library/analyse';
import { Import } from '../../../src/people/importer/import';
import { writeCsv } from '../../../src/people/tables/csv';
import { readTable, readText } from '../../../src/people/tables/table';
import { pick, seededRandom, shuffled } from '../../../src/stats/random';
import { POLLS } from '../../../src/studies/impact/lists';
import { STATEMENTS } from '../../../src/studies/misinformation/presets';
import { findingsCsv } from '../../../src/study/csv';
import { rowsOf, workFolder } from '../../support/command';
import { csv, IP_ADDRESS, SAVINGS } from '../../support/savings';
import { findStudy, STUDIES } from '../../support/studies';
import { simulatedSurvey } from '../../support/surveys';
import { workbook } from '../../support/workbook';
import { readTextTable } from '../../support/tables';

const { write, inkblot, path } = workFolder();

/** Through the command's own code. The file always has one name, since that names the source. */
async function analyse(study, content, settings) {
  const results = await analyseOn(
    NODE,
    study,
    [path(write('survey', Array.isArray(content) ? csv(content) : content))],
    settings ?? {},
  );
  return { stdout: findingsCsv(findStudy(study), results), said: results.warnings.join('\n') };
}

async function expectSame(study, content, clean, settings) {
  const found = await analyse(study, content, settings);
  expect(found.stdout).toBe((await analyse(study, clean)).stdout);
  expect(rowsOf(found).filter(({ value }) => value !== '').length).toBeGreaterThan(2);
  return found.said;
}

const random = seededRandom(1);
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const WORDS = ['object1', 'object2', 'object3', 'concept1', 'concept2', 'concept3', 'feeling'];
const VOCABULARY = ['bat', 'moth', 'café', 'null', 'none', 'black hole', 'fear', 'calm', 'tree'];
const seven = () => times(7, () => pick(VOCABULARY, random));
const people = times(8, (i) => ({
  group: i % 2 ? 'night person' : 'morning person',
  words: [seven(), seven()],
}));
const voters = simulatedSurvey(3, 60, 5).rows.map(({ party, weight, answers }) => ({
  party,
  weight: Number(weight.toFixed(2)),
  answers: answers.map((q) => (q >= 0 ? q : '')),
}));
const QUESTIONS = ['q1', 'q2', 'q3', 'q4', 'q5'];
const placers = times(30, (i) => ({
  party: i % 2 ? 'Republican' : 'Democrat',
  own: [0, 1].map(() => 1 + 2 * (i % 2) + Math.floor(5 * random())),
}));
const TOPICS = ['liberal_conservative', 'government_services'];
const { claims } = POLLS[0];
const orders = times(3, () => shuffled(claims, random));

const CLEAN = {
  association: [
    ['respondent', 'domain', 'group', 'order', 'image', ...WORDS],
    ...people.flatMap(({ group, words }, i) =>
      words.map((own, k) => [i + 1, 'routine', group, 'first', `inkblot ${k + 1}`, ...own]),
    ),
  ],
  stereotypes: [
    ['item', 'group', 'view', 'answer'],
    ...placers.flatMap(({ party, own }) =>
      own.map((answer, k) => [TOPICS[k], party, 'own', answer]),
    ),
  ],
  misinformation: [
    ['condition', 'statement', 'party', 'truth', 'answer'],
    ...times(12, (i) => [
      'swap',
      `énoncé ${i >> 1}`,
      i % 2 ? 'Republican' : 'Democrat',
      (i >> 1) % 2,
      i === 5 ? '' : Number(random().toFixed(2)),
    ]),
  ],
  'ideal-points': [
    ['party', 'weight', ...QUESTIONS],
    ...voters.map(({ party, weight, answers }) => [party, weight, ...answers]),
  ],
  impact: [
    ['repeat', 'item', 'truth', 'rank'],
    ...orders.flatMap((order, i) =>
      claims.map((claim) => [i + 1, claim.id, claim.truth, order.indexOf(claim) + 1]),
    ),
  ],
};

describe.each(Object.keys(CLEAN))('a table of %s gives the same findings', (study) => {
  test.each(Object.keys(SAVINGS))('saved by %s', async (program) => {
    await expectSame(study, SAVINGS[program](CLEAN[study]), CLEAN[study]);
  });
});

test.each(STUDIES.map(({ id }) => id))('the template of %s imports as it is', async (id) => {
  const { importer } = await findStudy(id).people();
  expect(rowsOf(await analyse(id, writeCsv(importer.template))).length).toBeGreaterThan(2);
});

test('Qualtrics: previews and unfinished responses are reported, and identifiers go no further', async () => {
  const { importer } = await findStudy('ideal-points').people();
  const imported = new Import(
    importer,
    readText(Buffer.from(SAVINGS['Qualtrics CSV'](CLEAN['ideal-points']))),
  );
  const { table, warnings } = imported.apply(imported.propose().mapping);
  expect(warnings).toEqual(['Left out, as a preview: row 4.', 'Left out, as unfinished: row 65.']);
  expect(table.columns).toEqual(['respondent', 'party', 'weight', ...QUESTIONS]);
  expect(JSON.stringify(table)).not.toMatch(new RegExp(`R_\\d|${IP_ADDRESS}|-75.2`));
  expect(
    imported.apply({ ...imported.propose().mapping, identifiers: true }).table.rows[0].cells[0],
  ).toBe('R_0x');
});

test('Qualtrics: a column is known by its question, and answers may be text', async () => {
  const LABELS = ['1 - Far left', 2, 3, '4 - Middle', 5, 6, '7 - Far right'];
  const file = [
    ['ResponseId', 'Q1', 'Q2', 'Q3'],
    ['Response ID', 'Which party do you feel closer to?', ...TOPICS],
    [
      '{"ImportId":"_recordId"}',
      '{"ImportId":"QID1"}',
      '{"ImportId":"QID2"}',
      '{"ImportId":"QID3"}',
    ],
    ...placers.map(({ party, own }, i) => [
      `R_${i}`,
      `${i % 3 ? 'Strong' : 'Lean'} ${party}`,
      ...own.map((point) => LABELS[point - 1]),
    ]),
  ];
  expect(await expectSame('stereotypes', file, CLEAN.stereotypes)).toContain(
    '"Q2" as answer of liberal_conservative',
  );
});

test('Google Forms: grids, whole questions that repeat, and ticks joined by ;', async () => {
  const grid = [
    ['Timestamp', 'party', 'weight', ...QUESTIONS.map((name) => `Do you support this? [${name}]`)],
    ...voters.map(({ party, weight, answers }) => [
      '2026/03/01 9:15:02 am GMT',
      party,
      weight,
      ...answers.map((q) => ['Oppose', 'Support'][q] ?? ''),
    ]),
  ];
  await expectSame('ideal-points', grid, CLEAN['ideal-points']);

  const asked = [
    'Which three objects do you see?',
    'Which three concepts come to mind?',
    'What feeling do you have?',
  ];
  const file = [
    ['Timestamp', ...asked, ...asked, 'Are you a morning or a night person?'],
    ...people.map(({ group, words }) => [
      '1.3.2026',
      ...words.flatMap((own) => [own.slice(0, 3).join(';'), own.slice(3, 6).join(';'), own[6]]),
      group.split(' ')[0],
    ]),
  ];
  await expectSame('association', file, CLEAN.association);
});

test('Microsoft Forms: a ranking in one cell that ends in ;, beside names, on a sheet that can be chosen', async () => {
  const answers = [
    ['ID', 'Start time', 'Email', 'Name', 'Rank these'],
    ...orders.map((order, i) => [
      i + 7,
      46082.41,
      'anonymous',
      '',
      order.map(({ name }) => `${name};`).join(''),
    ]),
  ];
  const file = workbook({ Sheet1: answers, Notes: times(200, (i) => [`Note ${i}`]) });
  expect(
    await expectSame('impact', file, CLEAN.impact, { mapping: { sheet: 'Sheet1' } }),
  ).toContain('Read the sheet "Sheet1", of: Sheet1, Notes.');
  await expect(analyse('impact', file, { mapping: { sheet: 'Other' } })).rejects.toThrow(
    'no sheet "Other". It has: Sheet1, Notes.',
  );
});

test('jsPsych: trials become rows, as CSV or as JSON', async () => {
  const trials = people.flatMap(({ group, words }, i) =>
    [
      { trial_type: 'instructions', response: null },
      ...words.map((own, k) => ({
        trial_type: 'survey-text',
        stimulus: `inkblot ${k + 1}`,
        response: Object.fromEntries(WORDS.map((name, j) => [name, own[j]])),
      })),
      { trial_type: 'survey-multi-choice', response: { routine: group } },
    ].map((trial, trial_index) => ({ ...trial, trial_index, rt: 812, subject_id: `s${i}` })),
  );
  const columns = ['rt', 'stimulus', 'response', 'trial_type', 'trial_index', 'subject_id'];
  await expectSame('association', JSON.stringify(trials), CLEAN.association);
  await expectSame(
    'association',
    [
      columns,
      ...trials.map((trial) =>
        columns.map((name) => (name === 'response' ? JSON.stringify(trial[name]) : trial[name])),
      ),
    ],
    CLEAN.association,
  );

  const buttons = voters.flatMap(({ party, weight, answers }) =>
    answers.map((response, trial_index) => ({
      trial_type: 'html-button-response',
      trial_index,
      stimulus: QUESTIONS[trial_index],
      response: response === '' ? 9 : response,
      party,
      weight,
    })),
  );
  await expect(analyse('ideal-points', JSON.stringify(buttons))).rejects.toThrow('button indices');
  await expectSame('ideal-points', JSON.stringify(buttons), CLEAN['ideal-points'], {
    mapping: { choices: { 'yes button': 'second' } },
  });
});

test.each([
  ['1', { 1: 1, 0: 2 }],
  ['2', { 1: 2, 0: 1 }],
])('a survey tool’s codes 1 and 2 are asked about, and %s may be yes', async (yes, codes) => {
  const [header, ...rows] = CLEAN['ideal-points'];
  const coded = rows.map((row) => row.map((cell, j) => (j < 2 ? cell : (codes[cell] ?? ''))));
  const file = SAVINGS['Qualtrics CSV']([header, ...coded]);
  await expect(analyse('ideal-points', file)).rejects.toThrow('Which of them meant yes');
  await expectSame('ideal-points', file, CLEAN['ideal-points'], {
    mapping: { choices: { 'yes code': yes } },
  });
});

test('SPSS and Stata: codes for missing are no answers, and their own files say how to save as CSV', async () => {
  const file = [
    ['pid7', 'VCF0803', 'VCF0839'],
    ...placers.map(({ party, own }, i) => [
      party === 'Democrat' ? 1 + (i % 3) : 5 + (i % 3),
      own[0],
      // The ANES runs from fewer services to more.
      8 - own[1],
    ]),
    ...[8, 9, 98, 99, -9, -8, ' ', '.'].map((code) => [1, code, code]),
  ];
  expect(await expectSame('stereotypes', file, CLEAN.stereotypes)).toContain(
    '8 as no answer, 9 as no answer, 98 as no answer',
  );
  await expect(analyse('stereotypes', '$FL2@(#) IBM SPSS')).rejects.toThrow(
    'In SPSS, choose File, Export',
  );
  await expect(analyse('stereotypes', '<stata_dta><header>')).rejects.toThrow('export delimited');
});

test.each([
  ['pid3', { Democrat: 1, Republican: 2 }],
  ['pid7', { Democrat: 3, Republican: 6 }],
])(
  'CES: 1 and 2, the party in %s, a weight, and hundreds of other columns',
  async (name, codes) => {
    const items = QUESTIONS.map((_, j) => `CC18_90${j}`);
    const file = [
      ['caseid', 'commonweight', 'gender', name, ...times(300, (j) => `other${j}`), ...items],
      ...voters.map(({ party, weight, answers }, i) => [
        41e7 + i,
        weight,
        1 + (i % 2),
        codes[party],
        ...times(300, (j) => 1 + ((i * j) % (2 + (j % 5)))),
        ...answers.map((q) => [2, 1][q] ?? 8),
      ]),
    ];
    const said = await expectSame('ideal-points', file, [
      ['party', 'weight', ...items],
      ...CLEAN['ideal-points'].slice(1),
    ]);
    expect(said).toMatch(
      /Read 2 as 0, 8 as no answer.*\n(.*\n)*.*Left out these columns: gender, other0/,
    );
  },
);

test('R: TRUE and FALSE are yes and no', async () => {
  const [header, ...rows] = CLEAN['ideal-points'];
  await expectSame(
    'ideal-points',
    [
      header,
      ...rows.map((row) =>
        row.map((cell, j) => (j < 2 ? cell : (['FALSE', 'TRUE'][cell] ?? 'NA'))),
      ),
    ],
    CLEAN['ideal-points'],
  );
});

test('typed by hand: loose spellings, and several words in one cell', async () => {
  const loose = voters.map(({ party, weight, answers }, i) => [
    { Democrat: ['Dem', 'democrat'], Republican: ['REP', 'republican '] }[party][i % 2],
    weight,
    ...answers.map(
      (q, j) =>
        [
          ['No', 'no ', 'Oppose'],
          ['Yes', 'yes ', 'Support'],
        ][q]?.[(i + j) % 3] ?? '',
    ),
  ]);
  await expectSame(
    'ideal-points',
    [['Party', 'Weight', ...QUESTIONS], ...loose],
    CLEAN['ideal-points'],
  );

  const header = CLEAN.association[0].map((name) => name.replace(/^o(bject)(\d)/, 'O$1 $2'));
  const rows = CLEAN.association
    .slice(1)
    .map((row) => [
      ...row.slice(0, 3),
      '1st',
      row[4],
      row.slice(5, 8).join(', '),
      '',
      '',
      ...row.slice(8),
    ]);
  expect(await expectSame('association', [header, ...rows], CLEAN.association)).toContain(
    'Split a cell of several words',
  );
});

test('a last row of totals is no respondent', async () => {
  const clean = CLEAN['ideal-points'];
  const said = await expectSame(
    'ideal-points',
    [...clean, ['Total', 61.5, 30, 28, 31, 25, 33]],
    clean,
  );
  expect(said).toContain('as a row of totals: row 62');
});

test('a statement keeps its pair where one copy has a no-break space or a decomposed accent', async () => {
  const clean = CLEAN.misinformation;
  const retyped = (row) => row.with(1, row[1].replace(' ', '\u00a0').normalize('NFD'));
  await expectSame('misinformation', clean.with(1, retyped(clean[1])), clean);
});

test('wide and long are the same survey', async () => {
  const long = voters.flatMap(({ party, weight, answers }, i) =>
    answers.map((q, j) => [i + 1, party, weight, QUESTIONS[j], q]),
  );
  await expectSame(
    'ideal-points',
    [['respondent', 'party', 'weight', 'item', 'answer'], ...long],
    CLEAN['ideal-points'],
  );
  await expectSame(
    'impact',
    [
      claims.map(({ text }) => `Rank these [${text}]`),
      ...orders.map((order) => claims.map((claim) => order.indexOf(claim) + 1)),
    ],
    CLEAN.impact,
  );

  const [some, verdicts] = [
    STATEMENTS.slice(0, 6),
    times(4, () => times(6, () => Number(random() < 0.5))),
  ];
  const rows = verdicts.flatMap((own) =>
    some.map(({ id, party, truth }, j) => ['statement', id, party, Number(truth), own[j]]),
  );
  await expectSame(
    'misinformation',
    [some.map(({ text }) => text), ...verdicts.map((own) => own.map((q) => ['False', 'True'][q]))],
    [CLEAN.misinformation[0], ...rows],
  );
});

test('a group called None, and a word like null, are text', async () => {
  const found = await analyse(
    'association',
    CLEAN.association.map((row) => row.map((cell) => (cell === 'night person' ? 'None' : cell))),
    { names: 'keep' },
  );
  expect(
    rowsOf(found)
      .filter(({ measure, part }) => measure === 'entropy_raw' && part === 'all')
      .map(({ group, n }) => [group, n]),
  ).toEqual([
    ['None', '56'],
    ['morning person', '56'],
  ]);
});

test('the command follows a saved mapping, and names a column that it lacks', () => {
  const file = write(
    'odd.csv',
    csv([
      ['side', 'w', ...QUESTIONS],
      ...voters.map(({ party, weight, answers }) => [party[0], weight, ...answers]),
    ]),
  );
  const columns = [
    { header: 'side', role: 'party', codes: { D: 'Democrat', R: 'Republican' } },
    { header: 'w', role: 'weight' },
  ];
  const mapped = (some) =>
    inkblot(
      'analyse',
      'ideal-points',
      file,
      '--settings',
      write('mapping.json', JSON.stringify({ mapping: { columns: some } })),
    );
  expect(mapped(columns).stdout).toBe(
    inkblot('analyse', 'ideal-points', write('clean.csv', csv(CLEAN['ideal-points']))).stdout,
  );
  expect(mapped([{ header: 'gone', role: 'party' }])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a column "gone", which this file lacks'),
  });
});

test('a table past a limit is refused with the limit', async () => {
  expect(() => readTextTable(Buffer.from(`a,b\n${'1,0\n'.repeat(1_000_100)}`))).toThrow(
    '1,000,000 rows',
  );
  expect(() => readTextTable(Buffer.from(csv([times(5001, String), times(5001, String)])))).toThrow(
    '5,000 columns',
  );
  expect(
    readTextTable(Buffer.from(csv([times(5000, String), times(5000, String)]))).columns,
  ).toHaveLength(5000);
  expect(() => readTextTable(new Uint8Array(500e6 + 1))).toThrow('500 MB');
  await expect(readTable(workbook({ one: CLEAN.impact }).slice(0, -40))).rejects.toThrow('damaged');
});
