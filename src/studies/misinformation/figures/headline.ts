import { stands } from '../../../study/verdict';
import { headlineMark } from '../../../ui/headlines';
import type { HeadlineView } from '../../../study/figure';
import type { MisinformationResults } from '../analyse';
import { PARTIES } from '../design';
import { effectSentence, percentagePoints } from '../sentences';

export function effectAxis([first, second]: string[]): string {
  if (second === undefined) return 'percentage points';
  return `← believes “${second}” more · percentage points · believes “${first}” more →`;
}

export const headline: HeadlineView<MisinformationResults> = {
  axis: effectAxis(PARTIES),
  format: percentagePoints,
  percent: true,
  yardstick: { value: 0, label: 'no effect' },
  include: [-0.02, 0.02],
  of({ results }, source, { pair }) {
    const rows = results.findings.filter(({ keys }) => keys.source === source);
    if (!rows.some(({ keys }) => keys.condition)) return undefined;
    const own = results.verdicts.filter(({ keys }) => keys.source === source);
    const verdict = own.find(({ keys }) => keys.pair === pair) ?? own[0];
    const hollow = !stands(verdict);
    return {
      sentence: effectSentence(source, rows, verdict),
      caveat: hollow ? 'no verdict' : undefined,
      axis: verdict && effectAxis(verdict.parties),
      marks: headlineMark(verdict?.effect, { lane: '', hollow }),
    };
  },
};
