import Papa from 'papaparse';
import { unshield } from './csv';
import { decodeText } from './text';

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

export interface Table {
  columns: string[];
  rows: Row[];
  delimiter: string;
}

const LARGEST_TABLE = 200e6;
const MOST_ROWS = 1_000_000;
const MOST_COLUMNS = 2000;
const DELIMITERS = [',', ';', '\t', '|'];

/** The header is looked for this far down, below any title. */
const HEAD_ROWS = 10;

/** Reads CSV or TSV as people's programs save it. Cells are trimmed, and empty rows skipped. */
export function readTable(bytes: Uint8Array): Table {
  if (bytes.length > LARGEST_TABLE)
    throw new Error('This table is larger than the limit of 200 MB.');
  const whole = decodeText(bytes).replace(/\r\n?/g, '\n');
  if (/^\s*(\{|\[\s*[{[])/.test(whole))
    throw new Error('This file is JSON. Save the table as CSV.');
  const [hint = '', declared] = /^"?sep=(.)"?.*\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const delimiter = declared ?? likeliestDelimiter(text);

  const { data, errors } = Papa.parse<string[]>(withoutBareNa(text, delimiter), { delimiter });
  const [error] = errors;
  if (error)
    throw new Error(
      `Row ${(error.row ?? 0) + 1} has a quote mark that is never closed, or a stray one.`,
    );
  const rows = data
    .map((cells, i) => ({ number: i + 1, cells: cells.map((cell) => unshield(cell.trim())) }))
    .filter(({ cells }) => cells.some(Boolean));
  if (rows.length === 0) throw new Error('This file is empty.');

  const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
  const widest = Math.max(...rows.slice(0, HEAD_ROWS).map(filled));
  const headerAt = rows.findIndex((row) => filled(row) > widest / 2);
  const table = { columns: rows[headerAt]!.cells, rows: rows.slice(headerAt + 1), delimiter };
  checkShape(table);
  return table;
}

function checkShape({ columns, rows }: Table): void {
  if (columns.length > MOST_COLUMNS)
    throw new Error('This table has more than the limit of 2,000 columns.');
  if (rows.length > MOST_ROWS)
    throw new Error('This table has more than the limit of 1,000,000 rows.');
  const long = rows.find(({ cells }) => cells.slice(columns.length).some(Boolean));
  if (long) {
    throw new Error(
      `Row ${long.number} has ${long.cells.length} cells and the header has ${columns.length}. A cell that holds the separator needs quote marks.`,
    );
  }
}

/** The one that splits the most of the first rows into the most cells. */
function likeliestDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 2 ** 18), {
      delimiter,
      preview: 4 * HEAD_ROWS,
    });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    const header = Math.max(0, ...widths.slice(0, 1));
    return (
      widths.reduce((cells, width) => cells + Math.min(width, header), 0) * Math.log2(header + 1)
    );
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))]!;
}

/** R quotes all text, the header too, so in such a file a bare NA is a missing value. */
function withoutBareNa(text: string, delimiter: string): string {
  if (!/^"[^\n]*"\n/.test(text) || !DELIMITERS.includes(delimiter)) return text;
  const edge = `[${delimiter}\\n]`;
  return text.replace(new RegExp(`("[^"]*")|(?<=${edge})NA(?=${edge}|$)`, 'g'), '$1');
}
