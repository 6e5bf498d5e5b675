import { SMALLEST_GROUP } from '../people/privacy';
import type { Compared } from '../share/compared';
import { resultsOf } from '../study/analyse';
import type { Study } from '../study/study';

/** Stops what is made to be handed on, if the rule of five would leave something out of it. `advice` says what to do. */
export function refuseSmallGroups(
  study: Study,
  sources: Compared[],
  settings: object,
  advice: string,
): void {
  if (!sources.some(({ kind }) => kind === 'table')) return;
  const guarded = sources.map((one) => (one.kind === 'table' ? { ...one, private: true } : one));
  if (resultsOf(study, guarded, settings, 'draft').suppressed?.length)
    throw new Error(
      `Some findings would rest on fewer than ${SMALLEST_GROUP} people of a survey. ${advice}`,
    );
}
