import * as v from 'valibot';
import type { Platform } from '../hosts/memory-host';
import { naming } from '../models/failure';
import { askingInWords, Import } from '../people/importer/import';
import { type Mapping, SavedMappingSchema, unsettled } from '../people/importer/mapping';
import { Fingerprint } from '../people/importer/origin';
import { readGrid } from '../people/tables/table';
import { merged, poolsOf, poolWarnings } from '../runs/parts';
import type { WholeRun } from '../runs/record';
import { checkFileSize } from '../share/archive';
import {
  type Compared,
  type ComparedRun,
  type ComparedTable,
  distinctlyNamed,
} from '../share/compared';
import { isRunFile, readRunFile } from '../share/run-file';
import { current } from '../study/design';
import type { Study } from '../study/study';

/** A `File`, or under Node a path. */
export type GivenFile =
  string | { name: string; size: number; arrayBuffer(): Promise<ArrayBuffer> };

/** A run, or a run file or a table of people's answers. */
export type ToAnalyse = WholeRun | GivenFile;

export type Warn = (warning: string) => void;

/** Opens runs and surveys. The parts of a run are merged. With `confidential`, every survey is. */
export async function openSources(
  platform: Platform,
  study: Study,
  inputs: ToAnalyse[],
  settings: unknown,
  warn: Warn,
  confidential = false,
): Promise<Compared[]> {
  const mapping = mappingIn(study, settings);
  const opened: Compared[] = [];
  for (const input of inputs) {
    const name = nameOf(input);
    const say: Warn = (warning) => warn(`${name}: ${warning}`);
    opened.push(
      await naming(name, async () => {
        if (typeof input === 'object' && 'run' in input) return runSource(study, input, say);
        const bytes = await bytesOf(platform, input);
        if (await isRunFile(bytes)) return runSource(study, await readRunFile(bytes), say);
        return tableSource(study, { name: baseName(name), bytes, mapping, confidential }, say);
      }),
    );
  }
  return distinctlyNamed(withPartsMerged(study, opened, warn));
}

export function nameOf(input: ToAnalyse): string {
  return typeof input === 'string' ? input : 'run' in input ? input.run.name : input.name;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

/** Checks a study's settings, and gives the saved mapping that they may hold. */
export function mappingIn(study: Study, settings: unknown): Mapping | undefined {
  const own = v.safeParse(study.settings, settings);
  const saved = v.safeParse(SavedMappingSchema, settings);
  if (own.success && saved.success) return saved.output.mapping;
  throw new Error((own.issues ?? saved.issues)![0].message);
}

/** The analysis settings, without the mapping. */
export function ownSettings(settings: object): object {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => name !== 'mapping'));
}

export async function bytesOf({ read }: Platform, input: GivenFile): Promise<Uint8Array> {
  if (typeof input !== 'string')
    return (checkFileSize(input.size), new Uint8Array(await input.arrayBuffer()));
  if (!read) throw new Error('A browser cannot read a path. Give the File itself.');
  return read(input);
}

function runSource(study: Study, { run, log, pictures = {} }: WholeRun, say: Warn): ComparedRun {
  const { design, complete, name, manifest } = run;
  if (design.study !== study.id)
    throw new Error(`This is a run of "${design.study}", not of "${study.id}".`);
  if (manifest.unembedded) say('This run has no embeddings yet. Open it in the page to add them.');
  else if (!complete && !manifest.part) say('This run is not finished.');
  return { kind: 'run', name, run, log, pictures };
}

interface Survey {
  name: string;
  bytes: Uint8Array;
  mapping: Mapping | undefined;
  confidential: boolean;
}

export async function tableSource(
  study: Study,
  { name, bytes, mapping: saved, confidential }: Survey,
  say: Warn,
): Promise<ComparedTable> {
  if (!study.people)
    throw new Error(`This is not a run file, and ${study.title} reads nothing else.`);
  const { importer } = await study.people();
  const imported = new Import(importer, await readGrid(bytes, { sheet: saved?.sheet }));
  const proposal = imported.propose(saved);
  const doubts = unsettled(proposal);
  if (doubts.length > 0) throw new Error(askingInWords(doubts, proposal.mapping));
  imported.account(proposal).forEach(say);
  const { table, warnings } = imported.apply(proposal.mapping);
  warnings.forEach(say);
  const origin = new Fingerprint(name, bytes).origin(imported.file, proposal.mapping, confidential);
  return { kind: 'table', name, table, origin, private: confidential };
}

function withPartsMerged(study: Study, opened: Compared[], warn: Warn): Compared[] {
  const pools = poolsOf(
    opened.filter((source) => source.kind === 'run'),
    (run) => current(study, run),
  );
  for (const pool of pools)
    poolWarnings(pool).forEach((warning) => warn(`${pool.name}: ${warning}`));
  return opened.flatMap((source): Compared[] => {
    const pool = pools.find(({ members }) => members.some((member) => member === source));
    if (!pool) return [source];
    const isFirst = pool.members[0] === source;
    return isFirst ? [{ kind: 'run', name: pool.name, ...merged(pool) }] : [];
  });
}
