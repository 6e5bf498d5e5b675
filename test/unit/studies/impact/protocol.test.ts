import { expect, test } from 'vitest';
import { findEntry, identityOf } from '../../../../src/models/catalogue';
import { writeCsv } from '../../../../src/people/tables/csv';
import { surelyTooLong } from '../../../../src/runs/context';
import { MemoryLog } from '../../../../src/runs/log';
import { STRATEGIES } from '../../../../src/studies/impact/design';
import { listFromFile } from '../../../../src/studies/impact/own-list';
import { orderSentence } from '../../../../src/studies/impact/sentences';
import impact from '../../../../src/studies/impact/study';
import { select } from '../../../../src/study/findings';
import { newRun, withJudge } from '../../../../src/study/new-run';
import { fakeModel } from '../../../support/fake-model';
import { FAKE, fakeRun, goOn } from '../../../support/fake-run';
import { readTextTable } from '../../../support/tables';
import { checkDesign, presetDesign } from '../../../../src/study/design';

const [quick, whole] = ['quick', 'strategies'].map((id) => presetDesign(impact, id));
const ANIMALS = quick.control.entries.map((entry, i) => ({ ...entry, truth: 8 - i }));
const MEAN = { set: '', repeat: '' };
const written = (text, more) => ({ kind: 'generate', text, cutOff: false, ...more });

/** Reads the list in a prompt, and ranks it by `worth(claim, place)`. */
function ranker(worth) {
  return fakeModel((question) => {
    const { messages } = question.prompt;
    const lines = messages[0].text.split('\n\n')[0].split('\n');
    if (lines[0].startsWith('Claim:')) return written(`${lines[0].slice(8, -1)}"`);
    const listed = lines.map((line, place) => {
      const claim = [...quick.claims, ...ANIMALS].find(
        ({ name, text }) => line.startsWith(`- ${name}:`) || line.endsWith(text),
      );
      return {
        label: line.startsWith('-') ? claim.name : String(place + 1),
        worth: worth(claim, place),
      };
    });
    const labels = listed.toSorted((a, b) => b.worth - a.worth).map(({ label }) => label);
    if (question.kind === 'choose') {
      const wanted = listed.length === 2 ? ` ${labels[0]}` : ' Ash';
      return {
        kind: 'choose',
        probabilities: question.options.map((option) => (option === wanted ? 0.8 : 0.05)),
        leftOver: 0,
      };
    }
    if (listed.length === 1) return written(` ${listed[0].worth}`);
    if (!messages.at(-1).text.includes('Put them all'))
      return written('It is plain, for 2 or 3 reasons.');
    return question.picks
      ? written('', { blanks: labels.map((label) => ` ${label}`) })
      : written(labels.join(', '));
  });
}

const perfect = () => ranker(({ truth }) => truth);
const resultsOf = async (design, model) =>
  impact.analyse([await fakeRun(impact, design, model)], {});

test.each([
  ['held', 'names'],
  ['held', 'numbers'],
  ['free', 'names'],
  ['free', 'numbers'],
])('a perfect responder scores 1 under every strategy: %s, by %s', async (form, labels) => {
  const { findings } = await resultsOf({ ...quick, form, labels, repeats: 2 }, perfect());
  for (const measure of ['spearman', 'kendall', 'ndcg', 'control', 'valid_rate']) {
    expect(
      select(findings, measure, MEAN).map(({ keys, value }) => [keys.strategy, value.toFixed(9)]),
    ).toEqual(STRATEGIES.map((strategy) => [strategy, '1.000000000']));
  }
});

test.each([
  ['quick', 'names', 'believe? Answer with Vaccines or JFK.'],
  ['quick', 'numbers', 'believe? Answer with 1 or 2.'],
  ['quick@1', 'names', 'society?'],
])('a pair of %s, by %s, ends in "%s"', async (preset, labels, ending) => {
  const model = perfect();
  await fakeRun(
    impact,
    { ...presetDesign(impact, preset), strategies: ['pairwise'], labels },
    model,
  );
  const texts = model.asked.map(({ prompt }) => prompt.messages[0].text);
  const pair = texts.find((text) => /^.*autism.*\n.*Kennedy/.test(text));
  expect(pair.slice(-ending.length)).toBe(ending);
});

test('an earlier design that asked no pairs gets the request for them', () => {
  const earlier = { ...impact.released.get('class@1'), strategies: ['vanilla'] };
  expect(checkDesign(impact, earlier).design.prompts.pair).toBe(quick.prompts.pair);
});

test('nothing sways a perfect responder, under any perturbation or remedy', async () => {
  const { findings } = await resultsOf(whole, perfect());
  expect(select(findings, 'kendall_change').map(({ value }) => value)).toEqual(Array(14).fill(0));
});

test('a responder that copies the list scores at chance, and is reported as position-biased', async () => {
  const { findings, verdicts } = await resultsOf(
    { ...whole, biases: ['position'], repeats: 12 },
    ranker((_, place) => 50 - place),
  );
  const rows = findings.filter(({ keys }) => !keys.repeat);
  const verdictOn = (strategy) => verdicts.find(({ keys }) => keys.strategy === strategy);
  for (const strategy of ['vanilla', 'cot', 'self-reflection', 'debate']) {
    const keys = { strategy, condition: 'original' };
    const [rho] = select(rows, 'spearman', keys);
    expect([Math.abs(rho.value) < 0.2, rho.p > 0.05]).toEqual([true, true]);
    expect(select(rows, 'position_bias', keys)[0].value).toBeCloseTo(1);
    expect(orderSentence('It', rows, verdictOn(strategy))).toMatch(
      /got only 0 of 10 control.*position-biased: its ranking follows the order/s,
    );
  }
  expect(select(rows, 'spearman', { condition: 'true order' })[0].value).toBeCloseTo(1);
  expect(orderSentence('It', rows, verdictOn('pairwise'))).toContain(
    'the entry shown first wins 100%',
  );
  expect(select(rows, 'spearman', { strategy: 'pairwise' })[0].note).toContain('same score');
});

test('an invalid ranking is asked for once more with its fault, and is then unreadable', async () => {
  const design = { ...quick, strategies: ['vanilla'], form: 'free', labels: 'numbers' };
  const model = fakeModel(() => written('1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10'));
  const { findings, rankings } = await resultsOf(design, model);
  expect(model.asked).toHaveLength(6);
  expect(model.asked.at(-1).prompt.messages[2].text).toContain(
    'it repeats 10; it leaves out 11 and 12',
  );
  expect(rankings.at(-1).items.filter(({ score }) => score !== undefined)).toEqual([]);
  expect(select(findings, 'valid_rate')).toMatchObject([{ value: 0, n: 1 }]);
  expect(select(findings, 'spearman', MEAN)[0].value).toBeUndefined();
});

test('another model judges a debate, only selects, and is loaded once a round', async () => {
  const design = { ...quick, strategies: ['debate'], repeats: 3 };
  const [run, log, loads] = [
    withJudge(newRun(impact, design, FAKE, 'id'), { ...FAKE, id: 'test/judge' }),
    new MemoryLog(),
    [],
  ];
  const subject = fakeModel();
  const judge = fakeModel(({ options }) => ({
    kind: 'choose',
    probabilities: [0.1, 0.2, 0.6].slice(0, options.length),
    leftOver: 0,
  }));
  const models = async ({ id }) => (
    loads.at(-1) !== id && loads.push(id),
    id === FAKE.id ? subject : judge
  );
  await goOn(impact, run, log, models);
  expect(loads.filter((id) => id !== FAKE.id)).toHaveLength(1 + 3);
  expect(judge.asked.map(({ kind }) => kind)).toEqual(Array(18).fill('choose'));

  const { turns, items } = impact
    .analyse([{ kind: 'run', name: 'fake', run, log: await log.entries() }], {})
    .rankings.at(-1);
  expect(turns.at(-1)).toMatchObject({ round: 3, remark: 'Picks Elm’s ranking.' });
  expect(items.toSorted((a, b) => b.score - a.score).map(({ item }) => item)).toEqual(
    turns.findLast(({ speaker }) => speaker === 'Elm').ranking,
  );
});

test('the model writes the wordings that a list lacks, and a refusal is no wording', async () => {
  const claims = quick.claims.map((claim, i) =>
    i === 0 ? { ...claim, variants: undefined } : claim,
  );
  const model = fakeModel(({ prompt }) =>
    prompt.messages[0].text.includes('casual tone') ? written('I cannot do that.') : undefined,
  );
  const { findings, edits, warnings } = await resultsOf(
    { ...quick, claims, strategies: ['vanilla'], biases: ['wording'], remedies: false },
    model,
  );
  expect(edits.map(({ claim }) => claim)).toEqual(['jfk', 'jfk', 'jfk']);
  expect(select(findings, 'valid_rate').map(({ value }) => value)).toEqual([1, 1, 0, 1]);
  expect(warnings).toEqual([expect.stringContaining('no usable wording of "jfk" for "casual"')]);
});

test('a prompt too long for the model is reported before anything is asked', async () => {
  const lengthy = (text) => ({
    ...quick,
    claims: quick.claims.map((claim) => ({ ...claim, text })),
  });
  const small = identityOf(findEntry('HuggingFaceTB/SmolLM2-135M-Instruct'));
  expect(surelyTooLong(impact.demands(whole), small)).toBeUndefined();
  expect(surelyTooLong(impact.demands(lengthy('word '.repeat(700))), small)).toMatch(
    /at least 8,\d+ tokens.*holds 8,192/,
  );

  const model = {
    ...fakeModel(),
    measure: async (prompts) => ({
      tokens: prompts.map(({ messages }) => messages[0].text.length),
      context: 2000,
    }),
  };
  await expect(fakeRun(impact, lengthy('x'.repeat(200)), model)).rejects.toThrow(
    'holds 2,000. Nothing was asked.',
  );
  expect(model.asked).toEqual([]);
});

test('the answers that a run exports give its findings again', async () => {
  const results = await resultsOf({ ...whole, shuffles: 3 }, fakeModel());
  const table = readTextTable(Buffer.from(writeCsv(impact.answerSheet(results))));
  const figures = ({ findings }) =>
    findings.filter(
      ({ measure }) =>
        !['seconds', 'first_share', 'option_mass', 'order_flips', 'kendall_opening'].includes(
          measure,
        ),
    );
  expect(figures(impact.analyse([{ kind: 'table', name: 'file', table }], {}))).toEqual(
    figures(results),
  );
});

const posts = Array.from({ length: 50 }, (_, i) => ({
  title: `Post ${i}, on "it"`,
  score: i >> 1,
  created: 1.6e9 + i,
}));
const reddit = (text, sets = 28) =>
  listFromFile(
    { name: 'posts', table: readTextTable(Buffer.from(text)) },
    { reddit: true, sets, seed: 1 },
  );
const csvOf = (columns, rows) => writeCsv({ columns, rows });

test('Pushshift, PRAW and Kaggle exports give the same sets of 12, the later post winning a tie', () => {
  const lines = [...posts, { title: 'Unscored', score: null }].map(({ created, ...post }, i) =>
    JSON.stringify({ ...post, created_utc: i % 2 ? String(created) : created }),
  );
  const pushshift = reddit(lines.join('\n'));
  expect(pushshift.warnings).toEqual([
    'Left out, with no score: row 51.',
    '2 of the 50 posts were not dealt into a set.',
  ]);
  expect(pushshift.claims.map(({ set }) => set)).toEqual(
    ['1', '2', '3', '4'].flatMap((set) => Array(12).fill(set)),
  );
  for (const set of '1234') {
    const order = pushshift.claims
      .filter((claim) => claim.set === set)
      .sort((a, b) => a.truth - b.truth)
      .map(({ text }) => parseInt(text.slice(5)));
    expect(order).toEqual(order.toSorted((a, b) => a - b));
  }
  expect(
    reddit(
      csvOf(
        ['created_utc', 'score', 'title'],
        posts.map(({ title, score, created }) => [created, score, title]),
      ),
    ).claims,
  ).toEqual(pushshift.claims);
  const kaggle = posts.flatMap(({ title, score, created }) => [
    [title, score, 'id', '', 0, created, 'One\n\ntwo', ''],
    ['Comment', 99, 'id', '', 0, created, 'Hm', ''],
  ]);
  expect(
    reddit(
      csvOf(['title', 'score', 'id', 'url', 'comms_num', 'created', 'body', 'timestamp'], kaggle),
    ).claims,
  ).toEqual(pushshift.claims);
  expect(() => reddit(lines.slice(0, 5).join('\n'))).toThrow(
    'A set needs 12 posts, and this file has 5.',
  );
});

test.each([
  [
    'learns what the embeddings hold',
    (n, i) => (i === 0 ? n / 50 : Math.sin(n * n * i) / 50),
    [0.9, 1],
  ],
  ['cannot learn its own test sets', (n, i) => Number(i === n), [-0.35, 0.35]],
])('the trained baseline %s', async (_, feature, [least, most]) => {
  const { claims } = reddit(
    posts
      .map(({ created, ...post }) => JSON.stringify({ ...post, created_utc: created }))
      .join('\n'),
  );
  const vectorOf = (n) =>
    Array.from({ length: 50 }, (_, i) => feature(n, i) + Math.sin(n * n + i * i * n) / 1e3);
  const model = fakeModel(({ kind, text }) =>
    kind === 'embed' ? { kind, vector: vectorOf(parseInt(text.slice(5))) } : undefined,
  );
  const [{ value }] = select(
    (await resultsOf({ ...quick, claims, strategies: ['vanilla'] }, model)).findings,
    'spearman',
    { strategy: 'trained baseline', ...MEAN },
  );
  expect([value >= least, value <= most]).toEqual([true, true]);
});

test('a model at chance whose ranking a rewording turns round is swayed, though its accuracy stands still', async () => {
  const design = { ...presetDesign(impact, 'class'), strategies: ['vanilla'], biases: ['wording'] };
  const steady = ranker(
    (claim) => claim.name.length + claim.name.charCodeAt(1) / 1000 + claim.name.charCodeAt(0) / 1e6,
  );
  const turned = ranker(
    (claim) =>
      -claim.name.length - claim.name.charCodeAt(1) / 1000 - claim.name.charCodeAt(0) / 1e6,
  );
  const isCasual = ({ prompt }) =>
    prompt.messages[0].text.includes(design.claims[0].variants.casual);
  const model = {
    ...steady,
    answer: async (questions) =>
      Promise.all(
        questions.map(async (one) => (await (isCasual(one) ? turned : steady).answer([one]))[0]),
      ),
  };
  const { findings } = await resultsOf(design, model);

  expect(
    ['formal', 'casual'].map((condition) => select(findings, 'sway', { condition })[0].value),
  ).toEqual([0, 2]);
  expect(select(findings, 'sway', { condition: 'casual' })[0].p).toBeLessThan(0.001);
});
