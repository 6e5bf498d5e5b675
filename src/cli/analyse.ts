import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import * as v from 'valibot';
import { messageOf } from '../models/failure';
import { named } from '../runs/comparison';
import type { Source, Study } from '../runs/study';
import { readSource } from '../share/read-source';
import { findStudy, STUDIES } from '../studies/list';
import { writeCsv } from '../tables/csv';
import { findingsSheet } from '../tables/findings';
import { decodeText } from '../tables/text';

const LARGEST_FILE = 2 ** 30;

/** The findings of run files and answer tables, as CSV. */
export function analyseFiles(
  studyId: string,
  files: string[],
  settingsFile: string | undefined,
  warn: (message: string) => void,
): string {
  const study = findStudy(studyId);
  if (!study) {
    throw new Error(
      `There is no study "${studyId}". The studies are: ${STUDIES.map(({ id }) => id).join(', ')}.`,
    );
  }
  if (files.length === 0) throw new Error('Name at least one run file or answer table.');

  const settings = settingsFile
    ? withFile(settingsFile, (bytes) => readSettings(study, bytes))
    : v.parse(study.settings, {});
  const sources = files.map((file) =>
    withFile(file, (bytes): Source => {
      const source = readSource(basename(file), bytes);
      if (source.kind === 'table') return source;
      const { design, complete } = source.run;
      if (design.study !== study.id)
        throw new Error(`This is a run of "${design.study}", not of "${study.id}".`);
      if (!complete) warn(`${file}: This run is not finished.`);
      return source;
    }),
  );
  const { findings, warnings } = study.analyse(named(sources), settings);
  warnings.forEach((warning) => warn(warning));
  return writeCsv(findingsSheet(findings, study.keys));
}

function readSettings(study: Study, bytes: Uint8Array): unknown {
  const json = v.pipe(
    v.string(),
    v.parseJson(undefined, 'The settings are not valid JSON.'),
    study.settings,
  );
  const parsed = v.safeParse(json, decodeText(bytes));
  if (!parsed.success) throw new Error(parsed.issues[0].message);
  return parsed.output;
}

/** Any error names the file. */
function withFile<T>(file: string, read: (bytes: Uint8Array) => T): T {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new Error('There is no such file.');
    if (stats.isDirectory()) throw new Error('This is a folder, not a file.');
    if (stats.size > LARGEST_FILE) throw new Error('This file is larger than the limit of 1 GB.');
    return read(readFileSync(file));
  } catch (error) {
    throw new Error(`${file}: ${messageOf(error)}`, { cause: error });
  }
}
