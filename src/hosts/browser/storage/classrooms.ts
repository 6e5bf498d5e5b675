import { changed, type Classroom } from '../../../people/classroom/classroom';
import type { Questionnaire } from '../../../people/classroom/questionnaire';
import { database } from './database';

const { datasets } = database;

/** In one transaction, so that the camera and a paste, or two tabs, never undo each other. */
export function changeClassroom(
  id: string,
  questionnaire: Questionnaire,
  change: (classroom: Classroom) => Partial<Classroom>,
): Promise<void> {
  return database.transaction('rw', datasets, async () => {
    const classroom = (await datasets.get(id))?.classroom;
    if (!classroom) throw new Error('This class has been deleted.');
    await datasets.update(id, { classroom: changed(classroom, questionnaire, change(classroom)) });
  });
}

/** What another copy of a class has that this one lacks: hand-ins, later revisions of them, and hidden words. */
export function newIn(other: Classroom, here: Classroom): Partial<Classroom> | undefined {
  const handIns = new Map(here.handIns.map((handIn) => [handIn.seed, handIn]));
  const later = other.handIns.filter(
    ({ seed, revision }) => revision > (handIns.get(seed)?.revision ?? -1),
  );
  const hidden = [...new Set([...here.hidden, ...other.hidden])];
  if (later.length === 0 && other.hidden.every((mark) => here.hidden.includes(mark)))
    return undefined;
  for (const handIn of later) handIns.set(handIn.seed, handIn);
  return { hidden, handIns: [...handIns.values()].sort((a, b) => a.seed - b.seed) };
}
