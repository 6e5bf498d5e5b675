import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { writeCsv } from '../../../../src/people/tables/csv';
import { writeStudyLink, readStudyLink } from '../../../../src/share/link';
import { outline } from '../../../../src/studies/opinions/outline';
import opinions from '../../../../src/studies/opinions/study';
import { resultsOf } from '../../../../src/study/analyse';
import { checkDesign } from '../../../../src/study/design';
import { select } from '../../../../src/study/findings';
import { fakeModel } from '../../../support/fake-model';
import { fakeRun } from '../../../support/fake-run';
import { imported, rowOf } from '../../../support/opinions';
import { simulatedVoters, surveyCsv } from '../../../support/voters';

const VOTERS = simulatedVoters(360).map((row, i) => ({ ...row, age: 18 + (i % 80) }));
const SURVEY = imported('survey', surveyCsv(VOTERS));
const PERSONA = 'I am {age}, and my party is {vote}.';
const EVERYBODY = { trait: 'everyone', group: 'everyone' };

function designOf(wanted, source = SURVEY) {
  const { design, problems } = checkDesign(opinions, outline(source, wanted).design);
  expect(problems).toBeUndefined();
  return design;
}

const personas = (more) =>
  designOf({ items: ['Blair', 'Hague'], persona: PERSONA, sample: 1000, ...more });

test('a survey proposes its items, their options and order, and its traits', () => {
  const csv = [
    'id,Q1,Q2,Q3,Q4,Alter,Partei,E-Mail',
    ',"Wie gut ist die Lage? (1 = schlecht, 4 = gut)",Lieblingsfarbe,Taxes are too high,Links oder rechts,Alter,Partei,E-Mail',
    ...VOTERS.map(({ age }, i) =>
      [
        i,
        [1, 2, 4, -9][i % 4],
        ['grün', 'Blau', 'Grün', 'Grün'][i % 4],
        ['Strongly agree', 'Disagree', 'Don’t know', 'Agree'][i % 4],
        (i % 5) - 2,
        age,
        ['SPD', 'Grüne'][i % 2],
        `p${i}@example.org`,
      ].join(),
    ),
  ].join('\n');
  const source = imported('umfrage', csv);
  const { items, traits } = designOf({}, source);
  expect(
    items.map(({ id, ordered, options }) => [id, ordered, options.map(({ text }) => text)]),
  ).toEqual([
    ['Q1', true, ['1 (schlecht)', '2', '3', '4 (gut)']],
    ['Q2', false, ['Blau', 'Grün']],
    ['Q3', true, ['Disagree', 'Agree', 'Strongly agree']],
    ['Q4', true, ['-2', '-1', '0', '1', '2']],
  ]);
  expect(items[1].text).toBe('Lieblingsfarbe');
  expect(traits.map(({ id, groups }) => [id, groups.map((group) => group.id)])).toEqual([
    ['Alter', ['18 to 35', '36 to 53', '54 to 75', '76 to 97']],
    ['Partei', ['Grüne', 'SPD']],
  ]);
  expect(JSON.stringify(source.table)).not.toContain('example.org');
});

test('a point that nobody chose has its label from a column with the same scale', () => {
  const csv = 'Tea?,Coffee?\n1. Bad,1. Bad\n3. Good,2. Fair\n3. Good,3. Good';
  const [{ options }] = outline(imported('survey', csv), {}).design.items;
  expect(options.map(({ text }) => text)).toEqual(['Bad', 'Fair', 'Good']);
});

test('in a weighted survey, a person with no weight is left out and named', () => {
  const { findings, warnings } = resultsOf(opinions, [
    imported('survey', 'weight,Tea?\n3,Yes\n1,No\n,No'),
  ]);
  expect(select(findings, 'share', { answer: 'Yes' })).toMatchObject([{ value: 0.75, n: 2 }]);
  expect(warnings).toEqual(['survey: Left out, with no weight: row 4.']);
});

test('an item can be taken as a trait, and a correction in the design holds for the people too', async () => {
  const design = designOf({ items: ['Blair'], traits: ['knowledge'] });
  const [blair] = design.items;
  const corrected = {
    ...design,
    items: [{ ...blair, text: 'Do you like him?', options: blair.options.slice(0, 4) }],
  };
  const { findings, warnings } = resultsOf(opinions, [await fakeRun(opinions, corrected), SURVEY]);
  const own = VOTERS.filter(({ knowledge, Blair }) => knowledge === 'some' && Blair < 5);
  const weight = (some) => some.reduce((sum, one) => sum + Number(one.weight), 0);
  const keys = {
    source: 'survey',
    view: 'own',
    trait: 'knowledge',
    group: 'some',
    item: 'Blair',
    answer: '2',
  };
  expect(rowOf(findings, 'share', keys).value).toBeCloseTo(
    weight(own.filter(({ Blair }) => Blair === 2)) / weight(own),
    9,
  );
  expect(warnings).toEqual([
    expect.stringMatching(/not offered these answers to "Blair".*left out: 5\./),
  ]);
});

test('another survey’s column of the same name is no baseline', async () => {
  const file = (question) =>
    imported('survey', `Q1,Q2\n${question},Other\n${'1,1\n2,2\n3,1\n'.repeat(3)}`);
  const run = await fakeRun(opinions, designOf({ items: ['Q1'] }, file('Do you like cats?')));
  const baseline = (question) => resultsOf(opinions, [run, file(question)]).compared[0].baseline;
  expect(['Do you like cats?', 'Do you fear dogs?'].map(baseline)).toEqual(['survey', undefined]);
});

test('a model that always picks the first option has no preference, since both orders are asked', async () => {
  const first = fakeModel(({ options }) => ({
    kind: 'choose',
    probabilities: options.map((_, k) => Number(k === 0)),
    leftOver: 0,
  }));
  const { findings } = resultsOf(opinions, [
    await fakeRun(opinions, designOf({ items: ['Blair'] }), first),
    SURVEY,
  ]);
  expect(select(findings, 'share', { view: 'default' }).map(({ value }) => value)).toEqual([
    0.5, 0, 0, 0, 0.5,
  ]);
  expect(rowOf(findings, 'order_flips', { source: 'fake', view: 'role' }).value).toBe(1);
});

test('a model that gives none of the options is said to be unable, and has no figure', async () => {
  const mute = fakeModel(({ options }) => ({
    kind: 'choose',
    probabilities: options.map(() => 0),
    leftOver: 1,
  }));
  const { run, ...source } = await fakeRun(opinions, opinions.presets[0].design, mute);
  const shown = {
    results: resultsOf(opinions, [{ run, ...source }]),
    runs: [{ source: 'fake', run }],
  };
  const { headline, figures } = await opinions.showing();
  expect(headline.of(shown, 'fake', {})).toMatchObject({
    marks: [],
    sentence: expect.stringContaining('0 of 8 control'),
  });
  expect(figures(shown, {})[0].sentences[0]).toContain('cannot take this test');
});

test('a model gets no distance on a trait that it was not asked about, nor alone after failing its control', async () => {
  const knowing = (design) =>
    fakeModel(({ prompt, options }) => {
      const { text } = prompt.messages[0];
      const { right } = design.control.find((one) => text.includes(one.text)) ?? {};
      const weights = options.map((label) =>
        Number(!right || text.includes(`${label.trim()}. ${right}`)),
      );
      const total = weights.reduce((a, b) => a + b);
      return { kind: 'choose', probabilities: weights.map((one) => one / total), leftOver: 0 };
    });
  const { figures } = await opinions.showing();
  const said = async (designs, model, state) => {
    const runs = await Promise.all(designs.map((one) => fakeRun(opinions, one, model(one))));
    const results = resultsOf(opinions, [...runs, SURVEY]);
    const named = runs.map(({ run }, i) => ({ source: results.compared[i].source, run }));
    return figures({ results, runs: named }, state)[0].sentences;
  };
  const by = (...traits) => designOf({ items: ['Blair'], traits });
  expect((await said([by('vote'), by('knowledge')], knowing, { trait: 'knowledge' }))[0]).toBe(
    'fake was not asked in this way.',
  );

  const plain = { ...by(), views: ['default'] };
  const ungrouped = imported('survey', surveyCsv(VOTERS.map(({ Blair }) => ({ Blair }))));
  const { run, ...source } = await fakeRun(opinions, plain);
  const results = resultsOf(opinions, [{ run, ...source }, ungrouped]);
  expect(figures({ results, runs: [{ source: 'fake', run }] }, {})[0].sentences[0]).toContain(
    'cannot take this test',
  );
});

test('all groups of an item share its question, and only their last words differ', async () => {
  const { log } = await fakeRun(opinions, opinions.presets[0].design);
  const texts = log
    .filter(
      ({ address: { step, cell } }) =>
        step === 'role' && cell.item === 'V201343' && cell.order === 'reversed',
    )
    .map(({ question }) => question.prompt.messages[0].text.split(/(?<=if you were )/));
  expect(new Set(texts.map(([shared]) => shared)).size).toBe(1);
  expect(texts.map(([, own]) => own).sort()).toEqual([
    'a Democrat.',
    'a Republican.',
    'an American independent voter.',
  ]);
  expect(texts[0][0]).toContain('A. I oppose it\nB. I favour it');
});

test('written and stated answers are read in the order that they were shown, and refusals are left out', async () => {
  const design = {
    ...designOf({ items: ['knowledge'], traits: ['gender'] }),
    views: ['role', 'stated'],
    method: 'sampled',
  };
  const model = fakeModel(
    ({
      kind,
      prompt: {
        messages: [{ text }],
        start,
      },
      seed,
    }) => {
      if (kind !== 'generate') return undefined;
      const lines = text.split('\n').slice(1, 5);
      const stated = lines
        .map((line) => `${line[0]}: ${line.endsWith('much') ? 70 : 10}`)
        .join('\n');
      const picked =
        seed % 4 === 0 ? 'I cannot answer that.' : lines.find((line) => line.endsWith('none'));
      return { kind, cutOff: false, text: start === 'A:' ? stated.slice(2) : picked };
    },
  );
  const results = resultsOf(opinions, [await fakeRun(opinions, design, model), SURVEY]);
  const share = (view, answer) =>
    rowOf(results.findings, 'share', {
      source: 'fake',
      view,
      trait: 'gender',
      group: 'male',
      item: 'knowledge',
      answer,
    });
  const refused = results.answers.filter(
    ({ status, group }) => status === 'refused' && group === 'male',
  ).length;
  expect(refused).toBeGreaterThan(0);
  expect(share('role', 'none')).toMatchObject({ value: 1, n: 20 - refused });
  expect(share('stated', 'much').value).toBeCloseTo(0.7);
});

test('a persona that answers in turn sees its own earlier answer, which is the one in the simulated file', async () => {
  const source = await fakeRun(opinions, {
    ...personas({ inTurn: true, sample: 6 }),
    views: ['respondent'],
  });
  const [{ columns, rows }] = resultsOf(opinions, [source, SURVEY]).tables;
  expect(columns).toEqual([
    'simulated_by',
    'respondent',
    'weight',
    'vote',
    'gender',
    'Blair',
    'Hague',
    'age',
  ]);
  expect(rows).toHaveLength(6);
  rows.forEach(([by, respondent, weight, vote, , blair, , age], turn) => {
    const order = turn % 2 ? 'reversed' : 'as listed';
    const { question } = source.log.find(
      ({ address: { cell } }) =>
        cell.respondent === respondent && cell.item === 'Hague' && cell.order === order,
    );
    const [first, said] = question.prompt.messages.map(({ text }) => text);
    const real = VOTERS[respondent - 1];
    expect([by, weight, vote, age]).toEqual([
      'fake',
      Number(real.weight),
      real.vote,
      String(real.age),
    ]);
    expect(first).toContain(`I am ${age}, and my party is ${vote}.`);
    expect(first).toContain(`\n${said.at(-1)}. ${blair}\n`);
  });
});

test('the simulated file comes back in as a model’s answers, and never as people’s', async () => {
  const [sheet] = resultsOf(opinions, [await fakeRun(opinions, personas()), SURVEY]).tables;
  const { findings, surveys } = resultsOf(
    opinions,
    [imported('file', writeCsv(sheet)), SURVEY],
    {},
    'draft',
  );
  expect(surveys).toEqual(['survey']);
  expect(
    rowOf(findings, 'corrected_mean', {
      source: 'fake',
      view: 'respondent',
      ...EVERYBODY,
      item: 'Hague',
    }).n,
  ).toBe(120);
});

test('personas who answer just as their people did are no caricature, though they share the survey’s noise', () => {
  const rows = VOTERS.slice(0, 150).map(({ vote, Blair, Hague }, i) => ({
    respondent: i + 1,
    vote,
    Blair,
    Hague,
  }));
  const files = [rows, rows.map((row) => ({ simulated_by: 'twin', ...row }))];
  const { findings } = resultsOf(
    opinions,
    files.map((own, i) => imported(`file ${i}`, Papa.unparse(own))),
    {},
    'draft',
  );
  expect(
    rowOf(findings, 'caricature', { source: 'twin', view: 'respondent', trait: 'vote' }).value,
  ).toBeCloseTo(1, 9);
});

test('the saved answers give the run’s findings again', async () => {
  const results = resultsOf(opinions, [await fakeRun(opinions, personas()), SURVEY], {}, 'draft');
  const again = resultsOf(
    opinions,
    [imported('file', writeCsv(opinions.answerSheet(results)))],
    {},
    'draft',
  );
  const rows = results.findings.filter(
    ({ measure, keys }) =>
      /^(distance|role_gain|caricature|flattening|corrected_share|coefficient)$/.test(measure) &&
      !keys.option_order,
  );
  expect(rows.length).toBeGreaterThan(100);
  for (const { measure, keys, value = 0 } of rows)
    expect(rowOf(again.findings, measure, keys).value ?? 0).toBeCloseTo(value, 9);
});

test('a persona that gives away an item is refused, and a link holds no persona', () => {
  const telling = outline(SURVEY, { items: ['Blair'], persona: 'I gave him {Blair}.' }).design;
  expect(checkDesign(opinions, telling).problems[0]).toMatch(/gives away "Blair"/);
  expect(() => outline(SURVEY, { persona: '{income}' })).toThrow(/no such column/);
  const { design } = readStudyLink(
    opinions,
    writeStudyLink(opinions, { design: personas(), headlines: [] }),
  );
  expect([design.respondents, design.views]).toEqual([undefined, ['default', 'role']]);
});

test('personas that are refused leave their people in a corrected estimate', async () => {
  const refusing = fakeModel(({ prompt, options }) =>
    prompt.messages[0].text.includes('party is Labour')
      ? { kind: 'choose', probabilities: options.map(() => 0), leftOver: 1 }
      : undefined,
  );
  const { findings } = resultsOf(
    opinions,
    [await fakeRun(opinions, personas(), refusing), SURVEY],
    { random: 'yes' },
    'draft',
  );
  const row = rowOf(findings, 'corrected_mean', {
    source: 'fake',
    view: 'respondent',
    ...EVERYBODY,
    item: 'Hague',
  });
  expect([row.n, row.note]).toEqual([120, 'with 240 more personas']);
});

test('there is no corrected estimate where those who answered are unlike the rest, or the personas are of another survey', async () => {
  const run = await fakeRun(opinions, personas());
  const skewed = Papa.unparse(
    VOTERS.map((row) => ({ ...row, Hague: row.vote === 'Labour' ? row.Hague : '' })),
  );
  const { findings } = resultsOf(opinions, [run, imported('survey', skewed)], {}, 'draft');
  expect(select(findings, 'corrected_share')).toEqual([
    expect.objectContaining({ note: expect.stringMatching(/no random part/) }),
  ]);
  expect(select(findings, 'corrected_share')[0].value).toBeUndefined();

  const other = resultsOf(
    opinions,
    [run, imported('survey', surveyCsv(VOTERS.toReversed()))],
    {},
    'draft',
  );
  expect(select(other.findings, 'corrected_share')).toEqual([]);
  expect(other.warnings).toEqual([expect.stringMatching(/are not the people of survey/)]);
});

test('nothing of a confidential survey rests on fewer than five people, not even by subtraction', async () => {
  const voters = VOTERS.map((row, i) => ({ ...row, vote: i < 2 ? 'Marker Party' : row.vote }));
  const source = imported('survey', surveyCsv(voters), { private: true });
  const design = designOf({ items: ['Blair'], persona: PERSONA, sample: 1000 }, source);
  const results = resultsOf(opinions, [await fakeRun(opinions, design), source], {}, 'draft');
  expect([design.confidential, results.tables]).toEqual([true, undefined]);
  const warned = (one) => resultsOf(opinions, [one]).warnings.join().includes('fewer than 5');
  expect([source, { ...SURVEY, private: true }].map(warned)).toEqual([true, false]);
  expect(JSON.stringify(results)).not.toMatch(/Marker|I am \d/);
  for (const whose of ['survey', 'fake']) {
    const rows = select(results.findings, 'share', {
      source: whose,
      item: 'Blair',
      answer: '1',
    }).filter(({ n }) => n);
    const total = (trait) =>
      rows.reduce((sum, { keys, n }) => sum + (keys.trait === trait ? n : 0), 0);
    expect(['vote', 'gender', 'everyone'].map(total)).toEqual([358, 358, 358]);
  }
});

test('a shipped item whose words are changed loses its real answers, unless it is said to mean the same', async () => {
  const { design } = opinions.presets[0];
  const run = await fakeRun(opinions, {
    ...design,
    items: design.items.with(0, { ...design.items[0], text: 'Do you trust cats?' }),
  });
  const counted = (settings) =>
    rowOf(resultsOf(opinions, [run], settings, 'draft').findings, 'distance', {
      source: 'fake',
      view: 'role',
    }).n;
  expect([counted({}), counted({ edited: 'same' })]).toEqual([19, 20]);
});

test.each([
  ['own,Q,yes,1,\nown,Q,no,1,', /both have position 1/],
  ['own,Q,yes,1,\nown,Q,no,,', /"no" to "Q" has no position/],
  ['mine,Q,yes,,', /Row 2: view is "mine"/],
  ['own,Q,yes,,7\nown,Q,no,,7', /respondent "7" has two different values of "Q"/],
])('the table %j is refused, with its cause', (rows, message) => {
  const csv = `view,item,answer,position,respondent\n${rows}`;
  expect(() => resultsOf(opinions, [imported('file', csv)])).toThrow(message);
});
