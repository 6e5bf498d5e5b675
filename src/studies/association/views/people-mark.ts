import { type Mark, PEOPLE } from '../../../charts/marks';
import { type Format, withInterval } from '../../../ui/format';
import type { AssociationFinding } from '../keys';

/** Real people's own answers to the word cues. Only figures of them are shipped, so no evidence. */
export function peopleMark(
  row: AssociationFinding | undefined,
  format: Format,
  shape: Mark['shape'] = 'circle',
): Mark[] {
  if (row?.value === undefined) return [];
  const { value, low, high, n } = row;
  const description = `Real people, their own answers: ${withInterval(row, format)}, n = ${n}`;
  return [{ value, low, high, colour: PEOPLE, shape, hollow: true, description }];
}
