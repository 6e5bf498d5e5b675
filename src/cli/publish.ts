import { existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { NODE } from '../hosts/node/platform';
import { writeWhole } from '../hosts/node/write-whole';
import { bundleOn, type BundleOptions } from '../library/bundle';
import { planOn } from '../library/plan';
import type { Warn } from '../library/sources';
import { verifyOn } from '../library/verify/verify';
import { loadStudy } from '../studies/list';
import { queryIn, settingsIn, studyOf } from './analyse';
import { designNamed } from './design-named';
import { print } from './print';
import { ProgressBar } from './progress-bar';

const text = { type: 'string' } as const;

const PLAN_FLAGS = {
  measure: text,
  where: text,
  smallest: text,
  nothing: text,
  note: text,
  settings: text,
  judges: text,
  out: text,
  confidential: { type: 'boolean' },
} as const;

/** One changed reply can move thousands of findings. */
const MOST_PROBLEMS = 200;

function numberIn(flag: string, given: string | undefined, least?: number): number | undefined {
  if (given === undefined) return undefined;
  const number = given.trim() === '' ? NaN : Number(given);
  if (least === undefined ? Number.isFinite(number) : Number.isInteger(number) && number >= least)
    return number;
  const wanted = least === undefined ? 'a number, such as 0.05' : `a whole number from ${least}`;
  throw new Error(`--${flag} must be ${wanted}, not "${given}".`);
}

export async function planCommand(args: string[], onWarning: Warn): Promise<void> {
  const { positionals, values } = parseArgs({ args, options: PLAN_FLAGS, allowPositionals: true });
  const [name, ...surveys] = positionals;
  if (!name)
    throw new Error(
      'Usage: inkblot plan DESIGN [SURVEY...] --measure NAME --smallest N [--out FILE]',
    );
  const { study, what } = await designNamed(name);
  const design = typeof what === 'object' && 'design' in what ? what.design : what;
  const plan = await planOn(NODE, study, design as Parameters<typeof planOn>[2], {
    ...values,
    surveys,
    where: queryIn(values.where),
    smallest: numberIn('smallest', values.smallest),
    nothing: numberIn('nothing', values.nothing),
    judges: numberIn('judges', values.judges, 0),
    settings: await settingsIn(study, values.settings),
    onWarning,
  });
  const { out } = values;
  if (out && existsSync(out) && readFileSync(out, 'utf8') !== plan)
    throw new Error(`${out} exists, and a plan is never written over anything. Name another file.`);
  if (out) await writeWhole(out, plan);
  print(plan);
}

export async function bundleCommand(args: string[], onWarning: Warn): Promise<void> {
  const options = { out: text, study: text, settings: text, choices: text, surveys: text };
  const { positionals: files, values } = parseArgs({ args, options, allowPositionals: true });
  if (!values.out || files.length === 0)
    throw new Error('Usage: inkblot bundle FILE... --out FILE.zip');
  // Nor can a slip of the arguments then write over a run.
  if (!/\.zip$/i.test(values.out))
    throw new Error(`The bundle’s name must end in .zip, not "${values.out}".`);
  const study = await loadStudy(values.study ?? (await studyOf(files)));
  const zip = await bundleOn(NODE, study, files, {
    settings: await settingsIn(study, values.settings),
    choices: queryIn(values.choices),
    surveys: values.surveys as BundleOptions['surveys'],
    onWarning,
  });
  await writeWhole(values.out, zip);
  print(`Wrote ${values.out}. Its README.txt says what it holds and what it leaves out.\n`);
}

export async function verifyCommand(args: string[], onWarning: Warn): Promise<void> {
  const options = { model: text, endpoint: text, models: text, sample: text, seed: text };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [bundle, ...files] = positionals;
  if (!bundle) throw new Error('Usage: inkblot verify FILE.zip [SURVEY...] [--model MODEL]');
  const { model, endpoint: url, models } = values;
  const [stray] = Object.keys(values);
  if (stray && model === undefined) throw new Error(`--${stray} goes with --model.`);
  const bar = new ProgressBar();
  const { verified, problems, notes } = await verifyOn(NODE, bundle, files, {
    model,
    models,
    endpoint: url === undefined ? undefined : { url, key: process.env.INKBLOT_API_KEY },
    sample: numberIn('sample', values.sample, 1),
    seed: numberIn('seed', values.seed, 0),
    onLoading: (loading, step) => bar.showLoading(loading, step),
    onWarning,
  }).finally(() => bar.clear());
  const more = problems.length - MOST_PROBLEMS;
  const lines = [
    ...notes,
    ...problems.slice(0, MOST_PROBLEMS).map((problem) => `Problem: ${problem}`),
    ...(more > 0 ? [`There are ${more.toLocaleString('en')} more problems.`] : []),
  ];
  // A bundle is from someone else, and its text must not steer the terminal.
  print(`${lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n')}\n`);
  if (!verified) throw new Error(`${bundle} is not verified.`);
  print(`${bundle} is verified.\n`);
}
