import type * as v from 'valibot';
import { designIn } from '../runs/design-fields';
import { SUBJECT } from '../runs/run';
import type { Shown } from './study-view';

/** By source. A run whose design is of another shape is left out. */
export function designsOf<D>({ runs }: Shown, schema: v.GenericSchema<unknown, D>): Map<string, D> {
  return new Map(
    runs.flatMap(({ source, run }) => {
      const design = designIn(schema, run);
      return design ? [[source, design] as const] : [];
    }),
  );
}

/** What the source's chat template wraps around a prompt, if it is a run. */
export function frameOf({ runs }: Shown, source: string | undefined): string | undefined {
  return runs.find((one) => one.source === source)?.run.manifest.frames[SUBJECT];
}
