import { parseArgs } from 'node:util';
import * as v from 'valibot';
import { decodeText } from '../bytes/text';
import { NODE } from '../hosts/node/platform';
import { withFile } from '../hosts/node/with-file';
import { writeWhole } from '../hosts/node/write-whole';
import { analyseOn } from '../library/analyse';
import { reportOn } from '../library/report';
import { mappingIn, type Warn } from '../library/sources';
import { type Sheet, writeCsv } from '../people/tables/csv';
import { isRunFile, runInFile } from '../share/run-file';
import { loadStudy } from '../studies/list';
import { findingsSheet } from '../study/findings';
import type { Results, Study } from '../study/study';
import { print } from './print';

const text = { type: 'string' } as const;

export async function analyseCommand(args: string[], warn: Warn): Promise<void> {
  const { positionals, values } = parseArgs({
    args,
    options: { settings: text, table: text },
    allowPositionals: true,
  });
  const [id, ...files] = positionals;
  if (!id) throw new Error('Usage: inkblot analyse STUDY FILE... [--settings FILE] [--table NAME]');
  const study = await loadStudy(id);
  const settings = await settingsIn(study, values.settings);
  const results = await analyseOn(NODE, study, files, settings, warn);
  for (const { plan, words } of results.plans) if (plan) console.error(words);
  print(writeCsv(sheetNamed(values.table ?? 'findings', study, results)));
}

function sheetNamed(name: string, study: Study, results: Results): Sheet {
  if (name === 'findings') return findingsSheet(results.findings, study.keys);
  if (name === 'answers') return study.answerSheet(results);
  const { tables = [] } = results;
  const table = tables.find((one) => one.name === name);
  if (table) return table;
  const names = ['findings', 'answers', ...tables.map((one) => one.name)];
  throw new Error(`These results have no table "${name}". They have: ${names.join(', ')}.`);
}

export async function reportCommand(args: string[], warn: Warn): Promise<void> {
  const options = { out: text, study: text, settings: text, choices: text, surveys: text };
  const { positionals: files, values } = parseArgs({ args, options, allowPositionals: true });
  if (!values.out || files.length === 0)
    throw new Error('Usage: inkblot report FILE... --out FILE.html');
  // Nor can a slip of the arguments then write over a run.
  if (!/\.html?$/i.test(values.out))
    throw new Error(`The report’s name must end in .html, not "${values.out}".`);
  const study = await loadStudy(values.study ?? (await studyOf(files)));
  const settings = await settingsIn(study, values.settings);
  const [choices, surveys] = [queryIn(values.choices), values.surveys as 'open' | undefined];
  await writeWhole(
    values.out,
    await reportOn(NODE, study, files, settings, choices, surveys, warn),
  );
}

export function queryIn(query: string | undefined): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(query));
}

export async function studyOf(files: string[]): Promise<string> {
  for (const file of files) {
    const id = await withFile(
      file,
      async (bytes) => (await isRunFile(bytes)) && (await runInFile(bytes)).design.study,
    );
    if (id) return id;
  }
  throw new Error('None of these is a run file, so name their study with --study.');
}

export async function settingsIn(study: Study, file: string | undefined): Promise<object> {
  if (file === undefined) return {};
  return withFile(file, (bytes) => {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), decodeText(bytes));
    if (!parsed.success) throw new Error('The settings are not valid JSON.');
    mappingIn(study, parsed.output);
    return parsed.output as object;
  });
}
