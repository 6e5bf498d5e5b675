import { SMALLEST_GROUP } from '../../people/privacy';
import { covers, fullestOf, questionsIn } from '../../people/survey-questions';
import type { Labels } from '../../people/tables/columns';
import { sum } from '../../stats/estimate';
import { groupBy } from '../../stats/grouping';
import { gather } from '../gather';
import type { Source } from '../study';
import type { Answer } from './answers';
import type { Item, SurveyDesign } from './fields';
import { readAnswerTable } from './table';

/** All that one source has answered. */
export interface Gathered {
  rows: Answer[];
  /** Whether the rule of five holds. */
  guarded: boolean;
  /** The items of some of its rows, as its table lists them. */
  listed(rows: Answer[]): Item[];
  /** Those of its rows that may leave the analysis. */
  open: Answer[];
}

type Row = Answer & { table?: { questions: Item[]; brief?: boolean; private?: boolean } };

/** A table is read in the spelling of the designs beside it. */
function spell(labels: Labels, { items, traits }: SurveyDesign): void {
  for (const { id, options } of items)
    for (const option of options) labels.of(`answer of "${labels.of('item', id)}"`, option.id);
  for (const { id, groups } of traits)
    for (const group of groups) labels.of(`group of "${labels.of('trait', id)}"`, group.id);
}

/** Without the cells that count fewer than five people, and in an order that tells nothing of whose a row is. */
function withoutFew(rows: Answer[]): Answer[] {
  const cells = groupBy(rows, (row) =>
    [row.view, row.item, row.trait, row.group, row.wording].join('\0'),
  );
  return [...cells.values()]
    .filter((own) => sum(own.map(({ shares, count }) => shares.length * count)) >= SMALLEST_GROUP)
    .flatMap((own) => own.sort((a, b) => String(a.shares).localeCompare(String(b.shares))));
}

export function gatherBySource(
  sources: Source[],
  designs: Map<string, SurveyDesign>,
  readRun: (source: Source & { kind: 'run' }) => Answer[],
): { bySource: Map<string, Gathered>; warnings: string[]; suppressed: string[] } {
  const suppressed: string[] = [];
  const seen: Item[] = [];
  const { answers, warnings } = gather<Row>(sources, readRun, (name, given, labels) => {
    for (const design of designs.values()) spell(labels, design);
    const read = readAnswerTable(name, given, labels);
    const { brief, private: guarded } = sources.find((one) => one.name === name) as Source & {
      kind: 'table';
    };
    const table = {
      questions: questionsIn(read.answers.filter(({ item }) => item)),
      brief,
      private: guarded,
    };
    seen.push(...table.questions);
    for (const row of read.answers as Row[]) row.table = table;
    return read;
  });
  const given = groupBy(
    answers.filter(({ count }) => count > 0),
    ({ source }) => source,
  );
  const listed = (rows: Row[]): Item[] => {
    const own = [...new Set(rows.map(({ table }) => table))].flatMap(
      (table) => table?.questions ?? [],
    );
    const ids = new Set(rows.map(({ item }) => item));
    return [...groupBy(own, ({ id }) => id)].flatMap(([id, [first]]) =>
      ids.has(id) ? fullestOf(first!, seen) : [],
    );
  };
  const gathered = [...new Set([...designs.keys(), ...given.keys()])].map(
    (source): [string, Gathered] => {
      const rows = given.get(source) ?? [];
      const guarded = Boolean(
        designs.get(source)?.confidential || rows.some(({ table }) => table?.private),
      );
      const nobodys = rows.filter(
        ({ respondent, table }) => !(respondent && (guarded || table?.brief)),
      );
      const open = guarded && !designs.has(source) ? withoutFew(nobodys) : nobodys;
      const isPersonal = designs.has(source) && nobodys.length < rows.length;
      if (guarded && (isPersonal || open.length < nobodys.length)) suppressed.push(source);
      return [
        source,
        {
          rows,
          guarded,
          listed,
          open: open.map((row) => ({ ...row, table: undefined, number: undefined })),
        },
      ];
    },
  );
  return { bySource: new Map(gathered), warnings, suppressed };
}

/** A design says how its survey's item is ordered and worded, so that this is corrected in one place. */
export function asDesigned(own: Item, asked: Item[], shipped: Item[]): Item {
  const isWorded = ({ text, surveyed = text }: Item): boolean =>
    [text, surveyed, ''].includes(own.text);
  const meets = (item: Item): boolean =>
    (!item.surveyed || isWorded(item)) &&
    item.options.some(({ id }) => own.options.some((one) => one.id === id));
  return (
    asked.find((item) => item.id === own.id && meets(item)) ??
    shipped.find((item) => item.id === own.id && covers(item, own) && isWorded(item)) ?? {
      ...own,
      text: own.text || own.id,
    }
  );
}
