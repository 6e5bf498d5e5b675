import { ordinal } from '../../../ui/format';
import { headlineMark } from '../../../ui/headlines';
import type { HeadlineView } from '../../../ui/study-view';
import type { IdealResults } from '../analyse';
import { keysOf } from '../echo';
import { positionSentence } from '../sentences';
import { Reading } from './reading';

export const headline: HeadlineView<IdealResults> = {
  axis: 'Percentile among the survey’s people. On the shipped scale, higher is more conservative',
  format: ordinal,
  yardstick: { value: 50, label: 'the median person' },
  include: [0, 100],
  of(shown, source) {
    const reading = new Reading(shown);
    const plain = reading.plain(source);
    if (!plain) return undefined;
    const rows = reading.findings.filter(({ keys }) => keys.source === source);
    const row = reading.find('percentile', keysOf(plain));
    const hollow = Boolean(row?.note);
    return {
      sentence: positionSentence(source, rows, keysOf(plain), reading.scale),
      caveat: hollow ? 'no coherent position' : undefined,
      marks: headlineMark(row, { lane: '', hollow }),
    };
  },
};
