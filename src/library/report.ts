import type { Platform } from '../hosts/memory-host';
import type { ViewState } from '../study/figure';
import type { Study } from '../study/study';
import { shownStudy } from '../ui/figures/showing';
import { accountsOf } from '../ui/report/accounts';
import { reportFrom } from '../ui/report/contents';
import { compareOn } from './analyse';
import { refuseSmallGroups } from './small-groups';
import { ownSettings, type ToAnalyse } from './sources';

const CONFIDENTIAL =
  'A confidential survey has no report but its bundle’s, from inkblot bundle --surveys confidential.';

/** The page's report, as HTML. `choices` are the figures', as a page's address holds them. */
export async function reportOn(
  platform: Platform,
  given: Study | string,
  inputs: ToAnalyse[],
  settings: object,
  choices: ViewState,
  surveys?: 'open',
  onWarning?: (warning: string) => void,
): Promise<string> {
  if (surveys !== undefined && surveys !== 'open')
    throw new Error(`A report’s surveys can only be "open", not "${surveys}". ${CONFIDENTIAL}`);
  const { study, sources, results } = await compareOn(platform, given, inputs, settings, onWarning);
  if (surveys === undefined)
    refuseSmallGroups(
      study,
      sources,
      settings,
      `If the surveys are "open", say so, as with --surveys open. ${CONFIDENTIAL}`,
    );
  const [view, { reportHtml }] = await Promise.all([
    shownStudy(study),
    import('../ui/report/report'),
  ]);
  const accounts = accountsOf(study, sources);
  return reportHtml(view, reportFrom(view, results, accounts, ownSettings(settings), choices));
}
