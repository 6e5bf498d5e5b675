import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import * as v from 'valibot';
import type { Picture } from '../models/model';
import { EntrySchema, placeOf, RunSchema, type WholeRun } from '../runs/run';
import { isZip, membersOf } from '../tables/xlsx';

// A zip of run.json, log.jsonl and pictures/ID.ppm. docs/files.md describes it.

const FORMAT = 'inkblot-run';
const VERSION = 1;
const LARGEST_UNPACKED = 2 ** 30;
const PICTURE = /^pictures\/([\w-]+)\.ppm$/;

/** Any zip but a workbook, so that a damaged run file is reported as one. */
export function isRunFile(bytes: Uint8Array): boolean {
  return isZip(bytes) && !membersOf(bytes).includes('xl/workbook.xml');
}

export function writeRunFile({ run, log, pictures }: WholeRun): Uint8Array<ArrayBuffer> {
  const files: Record<string, Uint8Array> = {
    'run.json': strToU8(JSON.stringify({ format: FORMAT, version: VERSION, ...run }, null, 2)),
    'log.jsonl': strToU8(log.map((entry) => `${JSON.stringify(entry)}\n`).join('')),
  };
  for (const [id, picture] of Object.entries(pictures))
    files[`pictures/${id}.ppm`] = toPpm(picture);
  return zipSync(files, { mtime: run.created }) as Uint8Array<ArrayBuffer>;
}

export function readRunFile(bytes: Uint8Array): WholeRun {
  const files = unpack(bytes);
  const [head, body] = [files['run.json'], files['log.jsonl']];
  if (!head || !body) {
    throw new Error('This zip is not a run file: it has no run.json or log.jsonl.');
  }
  const envelope = v.looseObject({ format: v.literal(FORMAT), version: v.number() });
  const { version } = parse(envelope, strFromU8(head), 'run.json');
  if (version > VERSION) {
    throw new Error(
      `This run file is of format ${version}, from a newer Inkblot. This one reads format ${VERSION}.`,
    );
  }

  const places = new Set<string>();
  const log = strFromU8(body)
    .split('\n')
    .flatMap((line, i) => {
      if (line.trim() === '') return [];
      const entry = parse(EntrySchema, line, `line ${i + 1} of log.jsonl`);
      if (places.size === places.add(placeOf(entry.role, entry.address)).size) {
        throw damaged(`line ${i + 1} of log.jsonl repeats an earlier question`);
      }
      return [entry];
    });
  const pictures = Object.entries(files).flatMap(([name, file]) => {
    const id = PICTURE.exec(name)?.[1];
    return id ? [[id, fromPpm(file, name)] as const] : [];
  });
  const run = parse(RunSchema, strFromU8(head), 'run.json');
  return { run, log, pictures: Object.fromEntries(pictures) };
}

function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  let size = 0;
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(bytes, { filter: (file) => (size += file.originalSize) <= LARGEST_UNPACKED });
  } catch {
    throw damaged('it cannot be unzipped, and may have been cut short');
  }
  if (size > LARGEST_UNPACKED)
    throw new Error('This run file unpacks to more than the limit of 1 GB.');
  return files;
}

function parse<T>(schema: v.GenericSchema<unknown, T>, text: string, where: string): T {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]);
  throw damaged(path ? `${where} has an unusable "${path}"` : `${where} is not a JSON object`);
}

function toPpm({ width, height, rgb }: Picture): Uint8Array {
  const header = strToU8(`P6\n${width} ${height}\n255\n`);
  const file = new Uint8Array(header.length + rgb.length);
  file.set(header);
  file.set(rgb, header.length);
  return file;
}

function fromPpm(file: Uint8Array, name: string): Picture {
  const header = /^P6\n(\d+) (\d+)\n255\n/.exec(strFromU8(file.subarray(0, 32), true));
  const [width, height] = [Number(header?.[1]), Number(header?.[2])];
  const rgb = file.slice(header?.[0].length);
  if (rgb.length !== width * height * 3) throw damaged(`${name} is not a whole picture`);
  return { width, height, rgb };
}

function damaged(reason: string): Error {
  return new Error(`This run file is damaged: ${reason}.`);
}
