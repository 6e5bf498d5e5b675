import type { AnswerTable } from '../people/answer-table';
import { withoutSmallCells } from '../people/privacy';
import type { Run } from '../runs/record';
import { designIn } from './design';
import type { Results, Source, Study } from './study';

// What a class's or a confidential file's answers pass on their way out of the answer table.

/** The sources, with each private table's small cells left out, and the names of those that had any. */
export function guarded(
  answers: AnswerTable | undefined,
  sources: Source[],
): { sources: Source[]; suppressed: string[] } {
  const suppressed: string[] = [];
  const kept = sources.flatMap((source): Source[] => {
    if (source.kind === 'run' || !source.private) return [source];
    if (!answers)
      throw new Error('This study does not declare its answer table, so it cannot protect one.');
    const { table, suppressed: lessened } = withoutSmallCells(answers, source.table);
    if (lessened) suppressed.push(source.name);
    return table.rows.length > 0 ? [{ ...source, table, brief: true }] : [];
  });
  return { sources: kept, suppressed };
}

/**
 * Without any finding or answer that is one person's, unless a run's. Written words are kept, since they are what
 * their study shows: a class has agreed to that, and a confidential file's are neither saved nor presented.
 */
export function withoutPersons<R extends Results>(
  answers: AnswerTable | undefined,
  sources: Source[],
  results: R,
): R {
  const [person] = answers?.ofKind('person') ?? [];
  if (
    !person ||
    holdsWords(answers) ||
    !sources.some((source) => source.kind === 'table' && source.brief)
  )
    return results;
  const runs = new Set<unknown>(sources.flatMap(({ kind, name }) => (kind === 'run' ? name : [])));
  const isPersons = (row: Record<string, unknown>): boolean => {
    const keys = (row.keys ?? row) as Record<string, unknown>;
    return Boolean(keys[person]) && !runs.has(keys.source);
  };
  const parts = Object.entries(results).map(([name, part]: [string, unknown]) => [
    name,
    Array.isArray(part) ? part.filter((row) => typeof row !== 'object' || !isPersons(row)) : part,
  ]);
  return Object.fromEntries(parts) as R;
}

export function holdsWords(answers: AnswerTable | undefined): boolean {
  return Boolean(answers?.ofKind('words').length);
}

/** Whether a run holds anyone's own answers. One whose design cannot be read may. */
export function isPrivate(study: Study, run: Run): boolean {
  const design = designIn(study.design.schema, run);
  return !design || Boolean(design.confidential || study.personal?.(design));
}
