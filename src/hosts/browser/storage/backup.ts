import type { Questionnaire } from '../../../people/classroom/questionnaire';
import { canonical, type Run, type WholeRun } from '../../../runs/record';
import { findStudy } from '../../../studies/list';
import { current } from '../../../study/design';
import { readBackupFile, writeBackupFile } from './backup-file';
import { changeClassroom, newIn } from './classrooms';
import { database } from './database';
import { loadDataset, storeDataset, type WholeDataset } from './datasets';
import { bringBack } from './deleted';
import { takeDesign } from './designs';
import { withRunsLocked } from './locks';
import { addPictures } from './own-pictures';
import { takePlan } from './plans';
import { copiesOf, loadWholeRun, type Outcome, takeRun } from './runs';

const { runs, datasets, designs, plans, deleted, pictures } = database;

/** How many of a backup's runs, datasets, designs and plans had each outcome. */
export type Restored = Record<Outcome, number>;

async function* eachRun(): AsyncGenerator<WholeRun> {
  for (const id of await runs.orderBy('created').primaryKeys()) yield loadWholeRun(id);
}

/** Of all that is stored and not deleted. */
export async function writeBackup(): Promise<Uint8Array<ArrayBuffer>> {
  const ids = await datasets.orderBy('created').primaryKeys();
  return writeBackupFile(eachRun(), {
    datasets: await Promise.all(ids.map(loadDataset)),
    designs: await designs.orderBy('created').toArray(),
    plans: await plans.toArray(),
    pictures: Object.fromEntries((await pictures.toArray()).map((one) => [one.id, one])),
  });
}

/** Adds whatever the backup has that is not here, all of it or none, and takes nothing away. `check` may refuse a run. */
export async function restoreBackup(
  bytes: Uint8Array,
  check: (run: Run) => Promise<void>,
): Promise<Restored> {
  const backup = await readBackupFile(bytes);
  const wanted: WholeRun[] = [];
  for (const whole of backup.runs) {
    await check(whole.run);
    if (!(await holdsHiddenWords(whole.run))) wanted.push(whole);
  }
  const restored = { added: 0, advanced: 0, present: backup.runs.length - wanted.length };
  const copies = await Promise.all(wanted.map(({ run }) => copiesOf(run)));
  // Loaded beforehand, since a transaction ends if it waits for anything else.
  const people = await Promise.all(
    backup.datasets.map(
      async ({ dataset }) => dataset.classroom && (await findStudy(dataset.study))?.people?.(),
    ),
  );
  await withRunsLocked(copies.flat(), () =>
    database.transaction('rw', database.tables, async () => {
      await addPictures(backup.pictures);
      for (const whole of wanted) {
        const id = (await runWithId(whole.run.id)) ? undefined : whole.run.id;
        restored[(await takeRun(whole, id)).outcome]++;
      }
      for (const [i, whole] of backup.datasets.entries())
        restored[await takeDataset(whole, people[i]?.questionnaire)]++;
      for (const plan of backup.plans) restored[(await takePlan(plan)) ? 'added' : 'present']++;
      const here = await designs.toArray();
      for (const own of backup.designs)
        restored[(await takeDesign(own, here)) ? 'added' : 'present']++;
    }),
  );
  return restored;
}

async function runWithId(id: string): Promise<Run | undefined> {
  const gone = await deleted.get(id);
  return gone?.kind === 'run' ? gone.record : runs.get(id);
}

/** The design of a run on people changes only when a word of theirs is hidden, and that word must not come back. */
async function holdsHiddenWords(run: Run): Promise<boolean> {
  const [here, study] = [await runWithId(run.id), await findStudy(run.design.study)];
  if (!here || !study?.withoutWords) return false;
  const [ours, theirs] = [current(study, here).design, current(study, run).design];
  return Boolean(study.personal?.(theirs)) && canonical(ours) !== canonical(theirs);
}

async function takeDataset(whole: WholeDataset, questionnaire?: Questionnaire): Promise<Outcome> {
  const { id, classroom } = whole.dataset;
  const live = await datasets.get(id);
  await bringBack(id);
  const here = await datasets.get(id);
  if (!here) await storeDataset(whole);
  const more = classroom && questionnaire && here?.classroom && newIn(classroom, here.classroom);
  if (more) await changeClassroom(id, questionnaire, () => more);
  return !live ? 'added' : more ? 'advanced' : 'present';
}
