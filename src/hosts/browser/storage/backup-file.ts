import { strToU8 } from 'fflate';
import * as v from 'valibot';
import { zipped } from '../../../bytes/zip';
import type { PicturesById } from '../../../models/model';
import { AnswersSchema } from '../../../people/classroom/hand-in';
import { OriginSchema } from '../../../people/importer/origin';
import type { WholeRun } from '../../../runs/record';
import { Archive } from '../../../share/archive';
import { fromPpm, readRunFile, toPpm, writeRunFile } from '../../../share/run-file';
import type { WholeDataset } from './datasets';
import { DraftSchema, newDesign, type OwnDesign } from './designs';
import type { LockedPlan } from './plans';

// A zip of backup.json, runs/, tables/ and pictures/. docs/files.md describes it.

const FORMAT = 'inkblot-backup';
const VERSION = 2;
const INDEX = 'backup.json';

export interface Backup {
  runs: WholeRun[];
  datasets: WholeDataset[];
  designs: OwnDesign[];
  plans: LockedPlan[];
  pictures: PicturesById;
}

const Key = v.pipe(
  v.array(v.number()),
  v.length(32),
  v.transform((bytes) => Uint8Array.from(bytes)),
);

const HandInSchema = v.object({
  seed: v.number(),
  revision: v.number(),
  answers: AnswersSchema,
  read: v.optional(v.boolean()),
});

const ClassroomSchema = v.object({
  invitation: v.string(),
  publicKey: Key,
  secretKey: Key,
  plan: v.looseObject({}),
  handIns: v.array(HandInSchema),
  shown: v.optional(v.array(HandInSchema)),
  review: v.boolean(),
  hidden: v.array(v.string()),
});

const NAMED = { id: v.string(), name: v.string(), created: v.pipe(v.string(), v.isoTimestamp()) };

const IndexSchema = v.object({
  runs: v.array(v.string()),
  pictures: v.array(v.string()),
  datasets: v.array(
    v.object({
      ...NAMED,
      study: v.string(),
      rows: v.optional(v.number()),
      origin: v.optional(OriginSchema),
      apart: v.optional(v.boolean()),
      classroom: v.optional(ClassroomSchema),
    }),
  ),
  designs: v.optional(v.array(v.object({ ...NAMED, design: DraftSchema })), []),
  plans: v.optional(v.array(v.object({ design: v.string(), text: v.string() })), []),
  /** Version 1 has one design for each study, with no name. */
  drafts: v.optional(v.record(v.string(), DraftSchema), {}),
});

/** The runs come one by one, so that only one log is in memory at a time. */
export async function writeBackupFile(
  runs: AsyncIterable<WholeRun>,
  { datasets, designs, plans, pictures }: Omit<Backup, 'runs'>,
): Promise<Uint8Array<ArrayBuffer>> {
  const files: Record<string, Uint8Array> = {};
  const ids: string[] = [];
  for await (const whole of runs) {
    ids.push(whole.run.id);
    files[`runs/${whole.run.id}.inkblot`] = await writeRunFile({ ...whole, pictures: {} });
  }
  for (const { dataset, table } of datasets) if (table) files[`tables/${dataset.id}.json`] = table;
  for (const [id, picture] of Object.entries(pictures))
    files[`pictures/${id}.ppm`] = toPpm(picture);
  const index = {
    format: FORMAT,
    version: VERSION,
    runs: ids,
    pictures: Object.keys(pictures),
    datasets: datasets.map(({ dataset }) => dataset),
    designs,
    plans,
  };
  files[INDEX] = strToU8(
    JSON.stringify(index, (_, part: unknown) => (part instanceof Uint8Array ? [...part] : part)),
  );
  const zip = await zipped(files);
  // Better refused now than when it is needed.
  await Archive.open(zip, 'backup');
  return zip;
}

export async function readBackupFile(bytes: Uint8Array): Promise<Backup> {
  const archive = await Archive.open(bytes, 'backup');
  if (!archive.files[INDEX])
    throw new Error(
      `This zip is not a backup: it has no ${INDEX}. A run file opens under Your runs.`,
    );
  archive.checkVersion(INDEX, FORMAT, VERSION);
  const member = (name: string): Uint8Array => {
    if (!archive.files[name]) throw archive.damaged(`${name} is missing`);
    return archive.files[name];
  };
  const index = archive.parse(IndexSchema, member(INDEX), INDEX);
  const pictures = index.pictures.map((id) => {
    const picture = fromPpm(member(`pictures/${id}.ppm`));
    if (!picture) throw archive.damaged(`the picture ${id} is not whole`);
    return [id, picture] as const;
  });
  return {
    runs: await Promise.all(index.runs.map((id) => readRunFile(member(`runs/${id}.inkblot`)))),
    datasets: index.datasets.map((dataset) => ({
      dataset,
      table: dataset.classroom ? undefined : member(`tables/${dataset.id}.json`),
    })),
    designs: [...index.designs, ...Object.values(index.drafts).map((draft) => newDesign(draft))],
    plans: index.plans,
    pictures: Object.fromEntries(pictures),
  };
}
