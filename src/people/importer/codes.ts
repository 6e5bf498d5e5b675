import { some } from '../tables/columns';
import type { Looking } from './importer';
import type { Profile } from './profile';

// What the codes in surveys mean. Each reading is shown to the user, who may correct it.

const YES = /^(y|yes|yea|aye|true|for|favou?r|support|agree|approve)\.?$/i;
const NO = /^(n|no|nay|false|against|oppose|disagree|disapprove)\.?$/i;
const NO_ANSWER =
  /^(-\d*|99?[789]|77|88|(-?\d+\W+)?(skip(ped)?|not (asked|applicable|sure|voting)|inapplicable|unsure|(i )?don['’]?t know|do not know|dk|refused?|abstain|absent|present|no (answer|opinion)|haven['’]?t thought much.*|(i )?prefer not to (say|answer)))(\.0*)?$/i;

/** A cell's meaning: empty for no answer, and nothing if it has none. */
export type Decode = (cell: string) => string | undefined;

export function numberIn(cell: string): number {
  const text = cell.normalize('NFKC');
  return /^(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN;
}

export function isNoAnswer(cell: string): boolean {
  return NO_ANSWER.test(cell.replace('−', '-'));
}

/** Only the cells that change. */
export function codesOf({ cells }: Profile, decode: Decode): Record<string, string> {
  return Object.fromEntries(
    cells.flatMap(([cell]) => {
      const meaning = decode(cell) ?? cell;
      return meaning === cell || Number(meaning || NaN) === numberIn(cell) ? [] : [[cell, meaning]];
    }),
  );
}

/** Why a column does not fit a coding, if it does not. `wanted` is such as "yes or no". */
export function misfit({ cells }: Profile, decode: Decode, wanted: string): string | undefined {
  const strangers = cells.flatMap(([cell]) =>
    decode(cell) === undefined ? `"${cell.slice(0, 30)}"` : [],
  );
  if (strangers.length > 3) return `holds other things than ${wanted}`;
  return strangers.length > 0 ? `holds ${some(strangers)}, beside ${wanted}` : undefined;
}

function twoWay(ofNumber: (number: number) => number | undefined): Decode {
  return (cell) => {
    const [, code, label = cell] = /^(\d)\W+(\p{L}+)$/u.exec(cell) ?? [];
    const number = numberIn(code ?? cell);
    if (YES.test(label) || NO.test(label)) return String(Number(YES.test(label)));
    return isNoAnswer(cell) || number === 8 || number === 9 ? '' : ofNumber(number)?.toString();
  };
}

const SHARES = twoWay((number) => (number <= 1 ? number : undefined));
const ONE_AND_TWO = twoWay((number) => (number === 1 || number === 2 ? 2 - number : undefined));
const TWO_AND_ONE = twoWay((number) => (number === 1 || number === 2 ? number - 1 : undefined));
const FIRST_BUTTON = twoWay((number) => (number === 0 || number === 1 ? 1 - number : undefined));

/**
 * One coding holds for a whole table: 1 and 0 with shares between, or 1 and 2 if more columns need it.
 * In a plain table 1 is then yes, as in the CES. A survey tool numbers the choices as its author listed them.
 */
export function yesOrNo(columns: Profile[], { settle, exporter }: Partial<Looking> = {}): Decode {
  const buttons = columns.filter(
    (column) => column.buttons && column.cells.some(([cell]) => /^\d/.test(cell)),
  );
  if (settle && buttons.length > 0) {
    const question = 'The answers are button indices, counted from 0. Which button meant yes?';
    const options = { first: 'The first (0 is yes)', second: 'The second (1 is yes)' };
    return settle({ id: 'yes button', question, options }, buttons) === 'first'
      ? FIRST_BUTTON
      : SHARES;
  }
  const fitting = (decode: Decode): Profile[] =>
    columns.filter((column) => !misfit(column, decode, ''));
  if (fitting(ONE_AND_TWO).length <= fitting(SHARES).length) return SHARES;
  if (!settle || !exporter) return ONE_AND_TWO;
  const question = 'The answers are 1 and 2. Which of them meant yes, or true?';
  const options = { '1': '1 is yes, and 2 is no', '2': '1 is no, and 2 is yes' };
  const numbered = fitting(ONE_AND_TWO).filter(({ cells }) =>
    cells.some(([cell]) => [1, 2].includes(numberIn(cell))),
  );
  return settle({ id: 'yes code', question, options }, numbered) === '1'
    ? ONE_AND_TWO
    : TWO_AND_ONE;
}
