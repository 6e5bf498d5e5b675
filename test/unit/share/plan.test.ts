import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyse, plan, readPlan, report } from '../../../src/index';
import { merged, partOf, poolsOf } from '../../../src/runs/parts';
import { underPlan } from '../../../src/share/plan';
import { sizeOf } from '../../../src/share/plan-standing';
import { measuresOf } from '../../../src/share/planning';
import misinformation from '../../../src/studies/misinformation/study';
import { standingSentences } from '../../../src/ui/plan-words';
import { rowsOf, workFolder } from '../../support/command';
import { fakeRun } from '../../support/fake-run';
import { mockServer } from '../../support/mock-server';
import { STUDIES } from '../../support/studies';
import { tinyDesign } from '../../support/tiny-designs';
import { sha256 } from '../../support/zips';

const { later, path, write } = workFolder();
const design = tinyDesign(misinformation);
const AIM = { measure: 'party_effect', smallest: 0.02, onWarning: () => undefined };
const survey = (last) =>
  `condition,statement,party,truth,answer\nswap,s,Democrat,1,1\nswap,s,Republican,1,${last}\n`;
const [baseline, other] = [write('base.csv', survey(1)), write('other.csv', survey(0))].map(path);

async function runUnder(study, own, text) {
  const { run, log } = await fakeRun(study, own);
  return { run: underPlan(run, text, 0), log, pictures: {} };
}

test('a plan’s last line is the SHA-256 of the others, and any change to it is refused', async () => {
  const text = await plan(misinformation, design, {
    ...AIM,
    note: 'A "small" effect.\nTwo models.',
  });
  const [, above, hash] = /^([^]*)SHA-256 of the lines above: (\w+)\n$/.exec(text);
  expect([hash, text.length < 800]).toEqual([sha256(above), true]);
  const pasted = `Registered by us:\r\n${text.replace(/^/gm, '   ').replaceAll('\n', '\r\n')}More.`;
  expect(readPlan(pasted)).toEqual(readPlan(text));
  expect(() => readPlan(text.replace('0.02', '0.01'))).toThrow('has been changed');
  expect(() => readPlan(text.replace(/^Where.*$/m, ''))).toThrow('"Where" is missing');
  expect(() => readPlan(text.replace('format 1', 'format 2'))).toThrow('newer Inkblot');
  expect(() => readPlan('notes')).toThrow('not a plan');
});

test.each(STUDIES.map((study) => [study.id, study]))(
  '%s: its first claim can be planned with no model, and is found again in a run',
  async (_, study) => {
    const own = tinyDesign(study);
    const [main] = await measuresOf(study, { design: own, judges: 0, surveys: [], settings: {} });
    const whole = await runUnder(study, own, await plan(study, own, { ...AIM, ...main }));
    const { plans, verdicts } = await analyse(study, [whole]);
    expect(plans).toMatchObject([{ follows: true, plan: { nothing: main.nothing } }]);
    expect(verdicts.map(({ effect }) => effect)).toContain(plans[0].main.finding);
  },
);

test('results are exploratory wherever they depart from the plan, and say why', async () => {
  const text = await plan(misinformation, design, { ...AIM, surveys: [baseline] });
  const whole = await runUnder(misinformation, design, text);
  const changed = (change) => ({ ...whole, run: { ...whole.run, ...change } });
  const departures = async (inputs, settings) =>
    (await analyse(misinformation, inputs, settings)).plans[0].departures.join(' ');
  const recoded = {
    mapping: { columns: [{ header: 'answer', role: 'answer', codes: { 1: '0' } }] },
  };

  expect(await departures([whole, baseline])).toBe('');
  expect(await departures([whole])).toBe(
    'The planned baseline, base.csv, is not among the sources.',
  );
  expect(await departures([whole, baseline, other])).toContain('other.csv is no part');
  expect(await departures([whole, baseline], recoded)).toContain('another mapping');
  expect(await departures([changed({ complete: false }), baseline])).toContain('not finished');
  expect(await departures([changed({ design: { ...design, seed: 2 } }), baseline])).toContain(
    'design is not the one',
  );
  const manifest = { ...whole.run.manifest, plan: undefined };
  expect(await departures([changed({ manifest }), baseline])).toContain('No plan was locked');

  const html = await report(misinformation, [whole, baseline], {}, {}, 'open');
  expect(html).toContain(`follow the plan ${/above: (\w{12})/.exec(text)[1]}`);
  expect(html).toContain('does not vouch for the date');
});

test('other analysis settings are exploratory, and the same ones written otherwise are not', async () => {
  const study = STUDIES.find(({ id }) => id === 'stereotypes');
  const own = tinyDesign(study);
  const aim = {
    ...AIM,
    measure: 'gap_slope',
    where: { method: 'exact' },
    settings: { year: 2016 },
  };
  const whole = await runUnder(study, own, await plan(study, own, aim));
  const follows = async (settings) => (await analyse(study, [whole], settings)).plans[0].follows;
  expect([await follows({ year: '2016', seed: 1 }), await follows({})]).toEqual([true, false]);
});

test('merged parts keep a plan only if every one began under it', async () => {
  const whole = await runUnder(misinformation, design, await plan(misinformation, design, AIM));
  const bare = { ...whole.run, manifest: { ...whole.run.manifest, plan: undefined } };
  const planOf = (...runs) =>
    merged(poolsOf(runs.map((run, i) => ({ ...whole, run: partOf(run, i + 1, 2) })))[0]).run
      .manifest.plan;
  expect([planOf(whole.run, whole.run), planOf(whole.run, bare)]).toEqual([
    whole.run.manifest.plan,
    undefined,
  ]);
});

test('a plan is still followed once its study has a later version, by a run or by its parts', async () => {
  const whole = await runUnder(misinformation, design, await plan(misinformation, design, AIM));
  const since = [...misinformation.design.migrations, (old) => ({ ...old, added: true })];
  const next = {
    ...misinformation,
    version: misinformation.version + 1,
    design: { ...misinformation.design, migrations: since },
  };
  const parts = [1, 2].map((number) => ({ ...whole, run: partOf(whole.run, number, 2) }));
  for (const runs of [[whole], parts])
    expect((await analyse(next, runs)).plans).toMatchObject([{ follows: true, departures: [] }]);
});

test.each([
  [1.21, 1.5, 'above'],
  [0.5, 0.79, 'below'],
  [0.81, 1.19, 'negligible'],
  [1.05, 1.15, 'negligible'],
  [1.1, 1.5, 'undecided'],
  [0.7, 0.9, 'undecided'],
  [0.5, 1.5, 'undecided'],
  [undefined, undefined, 'no interval'],
])('against 1 ± 0.2, an interval of %s to %s is %s', (low, high, size) => {
  expect(sizeOf({ low, high }, { nothing: 1, smallest: 0.2 })).toBe(size);
});

test('a main measure is not judged where the model could not take the test', () => {
  const finding = { value: 0.1, low: 0.05, high: 0.15, percent: true };
  const words = (verdict) =>
    standingSentences({
      source: 'M',
      follows: true,
      plan: { hash: 'a'.repeat(64), measure: 'effect', nothing: 0, smallest: 0.02 },
      main: { finding, size: 'above', verdict },
    });
  expect(words({ kind: 'above' })).toMatch(
    /10% \(95% interval 5% to 15%\).*−2% to 2%.*large enough/,
  );
  const unable = words({ kind: 'failed control', control: { value: 0.5, n: 8 } });
  expect(unable).toMatch(/not judged.*4 of 8/);
  expect(unable).not.toContain('large enough');
});

test('the command locks a plan, runs under it, and refuses to add one afterwards', async () => {
  const { url } = await mockServer();
  write('design.json', JSON.stringify(design));
  const lock = (...more) =>
    later(['plan', 'design.json', '--measure', 'party_effect', '--out', 'plan.txt', ...more]);
  const run = (what, out, ...more) =>
    later(['run', what, '--endpoint', url, '--model', 'mock', '--out', out, ...more]);
  const refusal = async (ended) => (expect((await ended).status).toBe(1), (await ended).stderr);

  const { stdout } = await lock('--smallest', '0.02');
  expect(readFileSync(path('plan.txt'), 'utf8')).toBe(stdout);
  expect(await refusal(lock('--smallest', '0.5'))).toContain('never written over');
  expect(await refusal(lock('--smallest', '0'))).toContain('above 0');
  expect(await refusal(lock('--where', 'condition=swop'))).toContain('condition=swap');
  expect(await refusal(run('misinformation', 'a.inkblot', '--plan', 'plan.txt'))).toContain(
    'not the design that the plan has locked',
  );

  await run('design.json', 'before.inkblot');
  expect(await refusal(run('design.json', 'before.inkblot', '--plan', 'plan.txt'))).toContain(
    'A plan is locked before a run',
  );
  await run('design.json', 'after.inkblot', '--plan', 'plan.txt');
  const analysed = await later(['analyse', 'misinformation', 'after.inkblot']);
  const { value } = rowsOf(analysed).find(({ measure }) => measure === 'party_effect');
  expect(analysed.stderr).toMatch(/follow the plan \w{12}\. The main measure, party_effect, is/);
  expect(analysed.stderr).toContain(`${Number(Math.abs(100 * value).toPrecision(3))}%`);
});
