import * as v from 'valibot';
import { TOO_FEW } from '../people/privacy';
import { current, designIn } from './design';
import { serverMarks } from './server-marks';
import { uniqueNames } from './sources';
import type { Results, Source, Study } from './study';
import { guarded, withoutPersons } from './privacy';
import { codedLog, unreadIn } from './replies/unread';

/** A sketch is enough for the first chart, and a draft leaves out what is slow to resample. */
export type Stage = 'sketch' | 'draft' | 'whole';

type Analysed<R extends Results> = Pick<
  Study<never, R>,
  'settings' | 'analyse' | 'sketch' | 'answers' | 'whyUnread' | 'shares'
> &
  Pick<Study, 'texts' | 'design'> &
  Parameters<typeof current>[0];

/** A study's results for runs of any of its versions, and tables. Nothing for a sketch not worth making. */
export function resultsOf<R extends Results>(
  study: Analysed<R>,
  sources: Source[],
  settings?: unknown,
  stage?: 'draft' | 'whole',
): R;
export function resultsOf<R extends Results>(
  study: Analysed<R>,
  sources: Source[],
  settings: unknown,
  stage: Stage,
): R | undefined;
export function resultsOf<R extends Results>(
  study: Analysed<R>,
  sources: Source[],
  settings: unknown = {},
  stage: Stage = 'whole',
): R | undefined {
  // Two runs are two sources, even of one model under one name.
  const names = uniqueNames(sources.map(({ name }) => name));
  const named = sources.map((source, i) => ({
    ...source,
    name: names[i]!,
    ...(source.kind === 'run' && { run: current(study, source.run) }),
  }));
  const parsed = v.parse(study.settings, settings);
  const { sources: ready, suppressed: before } = guarded(
    study.answers,
    named.map((source) =>
      source.kind === 'run' ? { ...source, log: codedLog(source.run, source.log) } : source,
    ),
  );
  const warnings: string[] = [];
  for (const source of named) {
    const { length } = Object.keys((source.kind === 'run' && source.run.codings) || {});
    if (length > 0)
      warnings.push(
        `${source.name}: ${length} of its replies ${length > 1 ? 'count' : 'counts'} as the user has coded ${length > 1 ? 'them' : 'it'}.`,
      );
  }
  const unread = stage === 'sketch' ? undefined : unreadIn(study, named);
  const results =
    stage === 'sketch'
      ? study.sketch?.(ready, parsed)
      : study.analyse(ready, parsed, stage === 'draft');
  const texts = named.flatMap((source) => {
    const design =
      source.kind === 'run' && study.texts && designIn(study.design.schema, source.run);
    return design
      ? study.texts!.of(design).map(([id, text]) => ({ source: source.name, id, text }))
      : [];
  });
  const shares = new Set(['option_mass', 'order_flips', ...(study.shares ?? [])]);
  for (const row of results?.findings ?? [])
    if (shares.has(row.measure.replace(/_difference$/, ''))) row.percent = true;
  const suppressed = [...new Set([...before, ...(results?.suppressed ?? [])])];
  const marks = serverMarks(named);
  return (
    results &&
    withoutPersons(study.answers, ready, {
      ...results,
      findings: [...results.findings, ...marks.findings],
      ...(unread?.total && { unread }),
      ...(texts.length > 0 && { texts }),
      ...(suppressed.length > 0 && { suppressed }),
      warnings: [
        ...suppressed.map((name) => `${name}: ${TOO_FEW}`),
        ...warnings,
        ...marks.warnings,
        ...results.warnings,
      ],
    })
  );
}
