import type { Platform } from '../hosts/memory-host';
import type { ViewState } from '../study/figure';
import type { Study } from '../study/study';
import { studyNamed } from './analyse';
import { refuseSmallGroups } from './small-groups';
import { openSources, ownSettings, type ToAnalyse, type Warn } from './sources';

export interface BundleOptions {
  /** Those of `analyse`, with any mapping. */
  settings?: object;
  /** The figures', as in a page's address. */
  choices?: ViewState;
  /**
   * What the surveys are. The rows of `open` ones stay out, and those of `included` ones go in. `confidential` ones
   * also get the rule of five. It may go unsaid, as `open`, only if no group has fewer than five people.
   */
  surveys?: 'confidential' | 'open' | 'included';
  onWarning?: Warn;
}

/** The page's bundle, as the bytes of a zip. */
export async function bundleOn(
  platform: Platform,
  given: Study | string,
  inputs: ToAnalyse[],
  { settings = {}, choices = {}, surveys, onWarning = console.warn }: BundleOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const study = await studyNamed(given);
  if (inputs.length === 0) throw new Error('Name at least one run file or answer table.');
  if (surveys !== undefined && !['confidential', 'open', 'included'].includes(surveys))
    throw new Error(`The surveys are confidential, open or included, not "${surveys}".`);
  const confidential = surveys === 'confidential';
  const sources = await openSources(platform, study, inputs, settings, onWarning, confidential);
  if (surveys === undefined)
    refuseSmallGroups(
      study,
      sources,
      settings,
      'Say whether the surveys are "confidential", which leaves those out, or "open", as with --surveys open.',
    );
  const { writeBundle } = await import('../ui/bundle/bundle');
  return writeBundle(study, sources, {
    settings: ownSettings(settings),
    choices,
    withRows: surveys === 'included',
  });
}
