import type { RowNotes } from '../tables/columns';
import type { Table } from '../tables/table';

const LABEL = /^((grand )?totals?|sum|average):?$/i;

/** Without a spreadsheet's last row of sums, whose numbers would be taken for answers. */
export function withoutTotals(table: Table, notes: RowNotes): Table {
  const [last, rows] = [table.rows.at(-1), table.rows.slice(0, -1)];
  const place = last?.cells.findIndex(Boolean) ?? -1;
  const label = last?.cells[place] ?? '';
  if (
    !last ||
    !LABEL.test(label) ||
    !last.cells.slice(place + 1).every((cell) => /^[-\d., ]*$/.test(cell)) ||
    rows.some(({ cells }) => cells[place] === label)
  )
    return table;
  notes.add('Left out, as a row of totals', last);
  return { ...table, rows };
}
