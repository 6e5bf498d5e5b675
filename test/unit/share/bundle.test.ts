import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  analyse,
  bundle,
  findingsCsv,
  plan,
  report,
  verify,
  writeRunFile,
} from '../../../src/index';
import { runDigest } from '../../../src/share/bundle-index';
import { readRunFile } from '../../../src/share/run-file';
import association from '../../../src/studies/association/study';
import misinformation from '../../../src/studies/misinformation/study';
import { writeBundle } from '../../../src/ui/bundle/bundle';
import { latex } from '../../../src/ui/bundle/latex';
import { workFolder } from '../../support/command';
import { fakeRun } from '../../support/fake-run';
import { mockServer } from '../../support/mock-server';
import { csv } from '../../support/savings';
import { STUDIES } from '../../support/studies';
import { FEWEST, tinyDesign } from '../../support/tiny-designs';
import {
  asText,
  membersOf,
  memberText,
  rehashed,
  sha256,
  textOf,
  withMember,
} from '../../support/zips';

const { later, path, write } = workFolder();
const quiet = { onWarning: () => undefined };
const wholeRun = async (study, design = tinyDesign(study)) => ({
  ...(await fakeRun(study, design)),
  pictures: {},
});
const problemsOf = async (...given) => (await verify(...given)).problems.join('\n');

/** Twelve people who each judge four statements. */
const ROWS = Array.from({ length: 48 }, (_, i) => [
  `markone${i % 12}`,
  'swap',
  `s${Math.floor(i / 12)}`,
  i % 2 ? 'Republican' : 'Democrat',
  Math.floor(i / 12) % 2,
  Number(i % 5 < 2),
]);
const surveyOf = (rows) =>
  csv([['participant', 'condition', 'statement', 'party', 'truth', 'answer'], ...rows]);
const survey = path(write('survey.csv', surveyOf(ROWS)));
const edited = path(write('edited.csv', surveyOf(ROWS.with(3, ROWS[3].with(5, 1)))));
const whole = await wholeRun(misinformation);
const zip = await bundle(misinformation, [whole, survey], quiet);

test.each(STUDIES.map((study) => [study.id, study]))(
  '%s: a bundle has every prompt and the findings that analyse gives, and verifies',
  async (_, study) => {
    const own = await wholeRun(study);
    const made = await bundle(study, [own]);
    expect(memberText(made, 'findings.csv')).toBe(findingsCsv(study, await analyse(study, [own])));
    const prompts = memberText(made, 'prompts/');
    const texts = own.log.flatMap(({ question }) => question.prompt?.messages ?? []);
    expect(texts.filter(({ text }) => !prompts.includes(text))).toEqual([]);
    expect(membersOf(made).some((name) => /^figures\/.*\.svg$/.test(name))).toBe(true);
    expect(memberText(made, 'references.bib').match(/@misc/g).length).toBeGreaterThan(1);
    expect(await verify(made)).toMatchObject({ verified: true, problems: [] });
  },
);

test('a survey is named and hashed, its rows stay out, and only the file itself verifies it', async () => {
  const hash = sha256(readFileSync(survey));
  expect(memberText(zip, 'methods.txt')).toContain(
    `survey.csv. The SHA-256 of its file is ${hash}`,
  );
  expect(membersOf(zip).filter((name) => name.startsWith('surveys/'))).toEqual([]);
  expect(await problemsOf(zip)).toContain(`needs the file survey.csv, whose SHA-256 is ${hash}`);
  const renamed = path(write('renamed.txt', readFileSync(survey)));
  expect(await verify(zip, [renamed])).toMatchObject({ verified: true });
  expect(await problemsOf(zip, [survey, edited])).toContain('edited.csv is none of');
});

test('one changed survey cell fails it, by the survey, the findings and, with the rows, the cell', async () => {
  expect(await problemsOf(zip, [edited])).toMatch(
    /edited.csv is not the file survey.csv[^]*The finding accuracy \(source survey.csv/,
  );
  const withRows = await bundle(misinformation, [whole, survey], { ...quiet, surveys: 'included' });
  expect(await verify(withRows)).toMatchObject({ verified: true });
  expect(await problemsOf(withRows, [edited])).toContain('in row 5, in "answer"');
  const inside = withMember(
    withRows,
    'surveys/',
    asText((text) => text.replace(/1\n/, '0\n')),
  );
  expect(await problemsOf(inside)).toMatch(
    /surveys\/2-survey-csv.csv has been changed[^]*The finding/,
  );
});

test('one changed finding fails it by name, even once the index has been made to fit', async () => {
  const change = asText((text) => text.replace(/^(party_effect,[^]*?),-?0\.\d+,/m, '$1,0.75,'));
  const { problems } = await verify(rehashed(withMember(zip, 'findings.csv', change)), [survey]);
  expect(problems).toEqual([
    expect.stringMatching(/^The finding party_effect \(source fake.*value 0.75 in the bundle/),
  ]);
  const dropped = withMember(
    zip,
    'findings.csv',
    asText((text) => text.replace(/^auc,.*\n/m, '')),
  );
  expect(await problemsOf(dropped, [survey])).toMatch(
    /findings.csv has been changed[^]*auc.*not in/,
  );
});

const withLog = (change) =>
  withMember(zip, 'runs/', (file) => withMember(file, 'log.jsonl', asText(change)));

test('one changed reply fails it by its line and address, and so does one that moves no finding', async () => {
  const lines = (change) => (text) => text.split('\n').map(change).join('\n');
  const { address } = whole.log[20];
  const replied = withLog(
    lines((line, i) =>
      i === 20 ? line.replace(/"probabilities":\[[^,]+/, '"probabilities":[0.5') : line,
    ),
  );
  const problems = await problemsOf(rehashed(replied), [survey]);
  expect(problems).toContain(
    `Line 21 of its log has been changed: the reply in the step "${address.step}"`,
  );
  expect(problems).toContain(`statement ${address.cell.statement}`);
  expect(problems).toContain('The finding');
  const slight = withLog(lines((line, i) => (i === 0 ? line.replace(':0.1}', ':0.11}') : line)));
  expect(await problemsOf(rehashed(slight), [survey])).toContain('Line 1 of its log');
});

test('a run whose prompts are not its design’s, or that has lost a reply, fails it from the start', async () => {
  const last = whole.log.at(-1);
  const prompt = { messages: [{ role: 'user', text: 'Say true.' }] };
  const reworded = { ...last, question: { ...last.question, prompt } };
  for (const [log, fault] of [
    [whole.log.with(-1, reworded), 'has in other words'],
    [whole.log.slice(0, -1), 'lacks'],
  ])
    expect(await problemsOf(await bundle(misinformation, [{ ...whole, log }]))).toContain(
      `a question that its log ${fault}`,
    );
});

test('a group under five must be decided on, and a confidential survey’s stays out with its mapping', async () => {
  const few = ROWS.slice(0, 4).map((row) => row.with(2, 'markfour'));
  const small = path(write('small.csv', surveyOf([...ROWS, ...few])));
  const mapping = {
    columns: [{ header: 'party', role: 'party', codes: { markcode: 'Democrat' } }],
  };
  const given = [misinformation, [whole, small]];
  await expect(bundle(...given, quiet)).rejects.toThrow('fewer than 5 people');
  await expect(report(...given)).rejects.toThrow('fewer than 5 people');
  await expect(report(...given, {}, {}, 'confidential')).rejects.toThrow('has no report');
  expect(await report(...given, {}, {}, 'open')).toContain('small.csv');
  const [open, secret] = await Promise.all(
    ['open', 'confidential'].map((surveys) =>
      bundle(...given, { ...quiet, surveys, settings: { mapping } }),
    ),
  );
  expect(textOf(open)).toContain('markcode');
  expect(textOf(secret)).not.toMatch(/mark(one|four|code)/);
  expect(membersOf(secret).filter((name) => /^(figures|surveys)\//.test(name))).toEqual([]);
  expect(await verify(secret, [small])).toMatchObject({ verified: true });
  expect(await problemsOf(secret, [survey])).toMatch(/is not the file small.csv[^]*sealed/);
});

const person = (i) => ({
  respondent: `markone${i}`,
  image: 'river',
  order: 'first',
  groups: [{ domain: 'routine', group: i % 2 ? 'morning person' : 'night person' }],
  words: [`markone${'abcdefghijkl'[i]}`, 'b', 'c', 'd', 'e', 'f', 'g'],
});
const personal = {
  ...tinyDesign(association),
  people: {
    source: 'Us',
    responses: Array.from({ length: 12 }, (_, i) => person(i)),
    predicted: 0,
    judged: true,
    prompt: 'What else?',
  },
};

test('a run that holds people’s answers is in no plan, report or bundle, unless it is let in', async () => {
  const own = await wholeRun(association, personal);
  const file = path(write('personal.inkblot', await writeRunFile(own)));
  const [without, withRows] = await Promise.all(
    [undefined, 'included'].map((surveys) => bundle(association, [file], { surveys })),
  );
  const text = await plan(association, personal, { measure: 'judge_control', smallest: 1 });
  expect([textOf(without), text, await report(association, [file])].join()).not.toContain(
    'markone',
  );
  expect(memberText(withRows, 'prompts/')).toContain('markonea');
  expect(await problemsOf(without)).toContain('Verifying needs its run file');
  expect(await verify(without, [file])).toMatchObject({ verified: true });

  const run = { ...own.run, design: { ...personal, confidential: true } };
  const bundling = { settings: {}, choices: {}, withRows: true };
  const secret = await writeBundle(association, [{ ...own, run }], bundling);
  expect(textOf(secret)).not.toContain('markone');
  expect(await problemsOf(secret)).toContain('never saved and cannot be verified');
});

test('a report and a bundle count people as people, and say when a table has no hash', async () => {
  const rows = Array.from({ length: 60 }, (_, i) => [
    i % 20,
    'party',
    i % 2 ? 'a' : 'b',
    `cue ${Math.floor(i / 20)}`,
    'sun',
  ]);
  const file = write(
    'long.csv',
    csv([['respondent', 'domain', 'group', 'image', 'object1'], ...rows]),
  );
  expect(await report(association, [path(file)])).toContain('It has the answers of 20 people.');
  expect(memberText(zip, 'methods.txt')).toContain('It has 12 people');

  const cells = ['swap', 's', 'Democrat', '1', '1'];
  const columns = ['condition', 'statement', 'party', 'truth', 'answer'];
  const table = { columns, rows: [{ number: 2, cells }], delimiter: ',' };
  const stored = (withRows) =>
    writeBundle(misinformation, [{ kind: 'table', name: 'Old', table }], {
      settings: {},
      choices: {},
      withRows,
    });
  expect(memberText(await stored(false), 'methods.txt')).toContain(
    'imported before Inkblot kept a file’s name and hash. It does not tell how many people',
  );
  expect(await problemsOf(await stored(false))).toContain('cannot be verified without its rows');
  expect(await verify(await stored(true))).toMatchObject({ verified: true });
});

test('the tables have a row a model with its figures, and a name stays text in them', async () => {
  const name = '[a] 100% <b>&_\\input{x}';
  const runs = [whole, { ...whole, run: { ...whole.run, name } }];
  const made = await bundle(misinformation, runs);
  const { value, low, high } = (await analyse(misinformation, runs)).verdicts[0].effect;
  const [tex, html] = [memberText(made, 'tables.tex'), memberText(made, 'tables.html')];
  const [a, b, c] = [value, low, high].map((share) => (100 * share).toFixed(1).replace('-', '−'));
  expect(html).toMatch(new RegExp(`party_effect, in per cent[^]*>${a}†? \\[${b}, ${c}\\]<`));
  expect(html).toContain('[a] 100% &lt;b&gt;&amp;_\\input{x}');
  const escaped =
    '{[}a] 100\\% \\textless{}b\\textgreater{}\\&\\_\\allowbreak{}\\textbackslash{}input\\{x\\}';
  expect([latex(name), tex.includes(`\n${escaped} & `)]).toEqual([escaped, true]);
  expect(membersOf(made)).toContain('runs/2-a-100-b-input-x.inkblot');
});

test('the command bundles and verifies, and with --model catches replies that were made up', async () => {
  const mock = await mockServer();
  const server = ['--endpoint', mock.url, '--model', 'mock'];
  await later([
    'run',
    write('design.json', JSON.stringify(FEWEST)),
    ...server,
    '--out',
    'a.inkblot',
  ]);
  expect((await later(['bundle', 'a.inkblot', '--out', 'a.inkblot'])).stderr).toContain('.zip');
  expect((await later(['bundle', 'a.inkblot', 'survey.csv', '--out', 'a.zip'])).status).toBe(0);
  expect(await later(['verify', 'a.zip', 'survey.csv', ...server, '--sample', '5'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /5 questions of 18 were asked again.* 5 got the same[^]*is verified/,
    ),
  });
  expect(await later(['verify', 'a.zip', 'edited.csv'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Problem: The survey edited.csv'),
  });

  const real = await readRunFile(readFileSync(path('a.inkblot')));
  const log = real.log.map((entry) => ({
    ...entry,
    reply: { ...entry.reply, probabilities: [0.9, 0.1] },
  }));
  expect(runDigest({ ...real, log })).not.toBe(runDigest(real));
  const invented = await bundle(misinformation, [{ ...real, log }]);
  expect(await verify(invented)).toMatchObject({ verified: true });
  const asking = { model: 'mock', endpoint: { url: mock.url }, sample: 3, ...quiet };
  const again = async (seed) => (await verify(invented, [], { ...asking, seed })).problems;
  expect(await again(1)).toEqual(
    Array(3).fill(expect.stringContaining('the log has [0.900, 0.100]')),
  );
  expect([await again(1), await again(2)]).toEqual([
    await again(1),
    expect.not.arrayContaining(await again(1)),
  ]);
  await expect(verify(invented, [], { ...asking, model: 'other' })).rejects.toThrow('No run here');
});

test.each([
  ['a run file', await writeRunFile(whole), 'not a bundle'],
  ['half a bundle', zip.subarray(0, 5000), 'may have been cut short'],
  [
    'a later bundle',
    withMember(
      zip,
      'bundle.json',
      asText((text) => text.replace('"version": 1', '"version": 2')),
    ),
    'newer Inkblot',
  ],
])('%s is refused with the cause', async (_, bytes, cause) => {
  await expect(verify(bytes)).rejects.toThrow(cause);
});
