import { decimals } from '../../../ui/format';
import { headlineMark } from '../../../ui/headlines';
import type { HeadlineView } from '../../../ui/study-view';
import type { StereotypeResults } from '../analyse';
import { CONDITIONS, FORMATS, METHODS } from '../design';
import { exaggerationSentence } from '../sentences';
import { choicesOf, Reading, type Slice } from './reading';

export const headline: HeadlineView<StereotypeResults> = {
  axis: '← plays the gap down · scale points · exaggerates it →',
  format: decimals(1),
  yardstick: { value: 0, label: 'the real gap' },
  include: [-1, 1],
  of(shown, source) {
    const answers = shown.results.answers.filter((answer) => answer.source === source);
    const first = (key: keyof Slice, order: readonly string[]): string =>
      choicesOf({ ...shown.results, answers }, key, order)[0] ?? '';
    const slice = {
      format: first('format', FORMATS),
      condition: first('condition', CONDITIONS),
      method: first('method', METHODS),
      temperature: first('temperature', []),
    };
    const reading = new Reading(shown, slice);
    const rows = reading.rows().filter(({ keys }) => keys.source === source);
    if (!rows.some(({ keys }) => keys.summary)) return undefined;
    const hollow = !reading.valid(source);
    return {
      sentence: exaggerationSentence(source, rows),
      caveat: hollow ? 'cannot take this test' : undefined,
      marks: headlineMark(reading.find('gap_error', { source, summary: 'mean' }), {
        lane: '',
        hollow,
      }),
    };
  },
};
