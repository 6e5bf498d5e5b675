import type { Platform } from '../hosts/memory-host';
import type { RunOptions } from '../hosts/options';
import type { Design, WholeRun } from '../runs/record';
import type { ViewState } from '../study/figure';
import type { Results, Study } from '../study/study';
import { analyseOn, type Planned } from './analyse';
import { bundleOn, type BundleOptions } from './bundle';
import { planOn, type PlanOptions } from './plan';
import { reportOn } from './report';
import { runOn, type ToRun } from './run';
import type { GivenFile, ToAnalyse } from './sources';
import { type Verification, verifyOn, type VerifyOptions } from './verify/verify';

export interface Library {
  /** Runs or resumes a design of a study, which may be given by its id. */
  run<D extends Design>(
    study: Study<D> | string,
    what: ToRun<NoInfer<D>>,
    options?: RunOptions,
  ): Promise<WholeRun>;
  /** The findings of runs and of people's tables, side by side. */
  analyse<R extends Results>(
    study: Study<Design, R> | string,
    inputs: ToAnalyse[],
    settings?: object,
  ): Promise<R & Planned>;
  /**
   * The page's one-file report of the same, as HTML. `choices` are the figures', as in a page's address.
   * If a group has fewer than five people, you must say that the `surveys` are open.
   */
  report(
    study: Study | string,
    inputs: ToAnalyse[],
    settings?: object,
    choices?: ViewState,
    surveys?: 'open',
  ): Promise<string>;
  /** The text of a locked plan for a preset or a design, to register and to give to `run`. */
  plan(study: Study | string, what: string | Design, options: PlanOptions): Promise<string>;
  /** The page's bundle of runs and people's tables, as the bytes of a zip. */
  bundle(
    study: Study | string,
    inputs: ToAnalyse[],
    options?: BundleOptions,
  ): Promise<Uint8Array<ArrayBuffer>>;
  /** Computes a bundle's findings again. `files` are the surveys and the runs that it leaves out. */
  verify(
    bundle: GivenFile | Uint8Array,
    files?: GivenFile[],
    options?: VerifyOptions,
  ): Promise<Verification>;
}

export function libraryOn(platform: Platform): Library {
  return {
    run(study, what, options = {}) {
      const work = (): Promise<WholeRun> => runOn(platform, study, what, options);
      return platform.alone?.(options, work) ?? work();
    },
    analyse: (study, inputs, settings = {}) =>
      analyseOn(platform, study, inputs, settings) as Promise<never>,
    report: (study, inputs, settings = {}, choices = {}, surveys) =>
      reportOn(platform, study, inputs, settings, choices, surveys),
    plan: (study, what, options) => planOn(platform, study, what, options),
    bundle: (study, inputs, options = {}) => bundleOn(platform, study, inputs, options),
    verify: (bundle, files = [], options = {}) => verifyOn(platform, bundle, files, options),
  };
}
