import { isMissing } from '../../tables/columns';
import type { Row, Table } from '../../tables/table';

// Which columns of a wide table are yes-or-no items, and how they are coded.

export const YES = /^(y|yes|yea|aye|true|for|favou?r|support|agree|approve)\.?$/i;
export const NO = /^(n|no|nay|false|against|oppose|disagree|disapprove)\.?$/i;
export const NO_ANSWER =
  /^(-[1-9]|8|9|98|99|skip(ped)?|not asked|not sure|unsure|don['’]?t know|dk|refused?|abstain|absent|present|not voting|no (answer|opinion)|prefer not to (say|answer))(\.0+)?$/i;

/** `shares` is 1 for yes and 0 for no, with anything between. `codes` is 1 for yes and 2 for no. */
type Coding = 'shares' | 'codes';

/** With fewer answers than this among its cells, a column is about something else. */
const LEAST_READABLE = 0.9;

export interface ItemColumn {
  id: string;
  /** NaN for no answer. Throws for a cell that is none of the column's codes. */
  read(row: Row): number;
}

function answerIn(cell: string, coding: Coding): number | undefined {
  const text = cell.normalize('NFKC').replace('−', '-');
  if (isMissing(text) || NO_ANSWER.test(text)) return NaN;
  if (YES.test(text) || NO.test(text)) return Number(YES.test(text));
  const number = /^(\d+[.,]?\d*|[.,]\d+)(e-?\d+)?$/i.test(text)
    ? Number(text.replace(',', '.'))
    : NaN;
  if (coding === 'codes') return number === 1 || number === 2 ? 2 - number : undefined;
  return number <= 1 ? number : undefined;
}

/** Each distinct cell of each column, with how often it occurs. */
function tallies({ rows }: Table, places: number[]): Map<string, number>[] {
  const all = places.map(() => new Map<string, number>());
  for (const { cells } of rows) {
    places.forEach((place, j) => {
      const cell = cells[place] ?? '';
      all[j]!.set(cell, (all[j]!.get(cell) ?? 0) + 1);
    });
  }
  return all;
}

/** The share of a column's cells that are answers, leaving out those that say there is none. */
function readable(tally: Map<string, number>, coding: Coding): number {
  let [answers, strangers] = [0, 0];
  for (const [cell, count] of tally) {
    const answer = answerIn(cell, coding);
    if (answer === undefined) strangers += count;
    else if (answer >= 0) answers += count;
  }
  return strangers === 0 ? 1 : answers / (answers + strangers);
}

/** One coding holds for the whole table: the one that more of its columns need. */
export function itemColumns(
  table: Table,
  places: number[],
): { items: ItemColumn[]; warnings: string[] } {
  const counted = tallies(table, places);
  const fitting = (coding: Coding): number =>
    counted.filter((tally) => readable(tally, coding) >= LEAST_READABLE).length;
  const coding = fitting('codes') > fitting('shares') ? 'codes' : 'shares';
  const expected = coding === 'codes' ? '1 or 2' : '1, 0 or a share between them';

  const [items, others, skipped] = [[] as ItemColumn[], [] as string[], new Set<string>()];
  places.forEach((place, j) => {
    const [id, tally] = [table.columns[place]!, counted[j]!];
    if (readable(tally, coding) < LEAST_READABLE) return void others.push(id);
    if (items.some((item) => item.id === id))
      throw new Error(`The table has two columns called "${id}".`);
    const answers = new Map([...tally.keys()].map((cell) => [cell, answerIn(cell, coding)]));
    for (const [cell, answer] of answers)
      if (Number.isNaN(answer) && !isMissing(cell)) skipped.add(`"${cell}"`);
    const read = ({ cells, number }: Row): number => {
      const answer = answers.get(cells[place] ?? '');
      if (answer !== undefined) return answer;
      const cell = cells[place]!.slice(0, 60);
      throw new Error(`Row ${number}: ${id} is "${cell}", and should be ${expected}, or empty.`);
    };
    items.push({ id, read });
  });

  const warnings = [
    coding === 'codes' && 'The answers are coded 1 and 2. Read 1 as yes and 2 as no.',
    skipped.size > 0 && `Read as no answer: ${[...skipped].join(', ')}.`,
    others.length > 0 && `Left out, since their cells are not ${expected}: ${some(others)}.`,
  ];
  return { items, warnings: warnings.filter((warning) => warning !== false) };
}

export function some(names: string[]): string {
  const more = names.length > 8 ? ` and ${names.length - 8} more` : '';
  return `${names.slice(0, 8).join(', ')}${more}`;
}
