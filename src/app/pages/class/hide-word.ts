import { changeClassroom } from '../../../hosts/browser/storage/classrooms';
import type { Dataset } from '../../../hosts/browser/storage/datasets';
import { withRunsLocked } from '../../../hosts/browser/storage/locks';
import { deletedRuns, newestRuns, rewriteRun } from '../../../hosts/browser/storage/runs';
import { markOf, mentions } from '../../../people/classroom/hiding';
import { canonical, type Design, type Entry, type Run } from '../../../runs/record';
import { designIn } from '../../../study/design';
import type { Study } from '../../../study/study';
import type { Services } from '../../services/services';

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/**
 * Erases a word from a class, and from the runs that were made on it, deleted ones too, or from none of them.
 * Those that only embed are then mended.
 */
export async function hideWord(
  { runner }: Services,
  study: Study,
  { id, name }: Dataset,
  word: string,
): Promise<void> {
  const isHidden = (text: string): boolean => mentions(text, word);
  const stale = ({ address, question, reply }: Entry): boolean =>
    textsIn([address.cell, question, 'text' in reply && reply.text]).some(isHidden);
  const touched = (runs: Run[]): { id: string; design: Design }[] =>
    runs.flatMap((run) => {
      const design = run.design.study === study.id && designIn(study.design.schema, run);
      const without = design && study.withoutWords?.(design, name, isHidden);
      return without && canonical(without) !== canonical(design)
        ? [{ id: run.id, design: without }]
        : [];
    });
  const { questionnaire } = await study.people!();
  const live = touched(await newestRuns());
  const all = [...live, ...touched(await deletedRuns())];
  if (live.some((run) => run.id === runner.runId)) await runner.halt();
  await withRunsLocked(
    all.map((run) => run.id),
    async () => {
      await changeClassroom(id, questionnaire, (classroom) => ({
        hidden: [...classroom.hidden, markOf(classroom, word)],
      }));
      for (const run of all) await rewriteRun(run.id, { ...run.design }, stale);
    },
  );
  const mendable = live.filter(({ design }) => study.needs(design).noSubject);
  if (mendable.length > 0) void runner.resume(...mendable.map((run) => run.id));
}
