import { rolesOf } from '../../../people/answer-table';
import { codesOf, misfit, yesOrNo } from '../../../people/importer/codes';
import {
  type Guess,
  type Importer,
  leftOut,
  type Looking,
  RESPONDENT,
  type Seen,
  UNUSED,
  WEIGHT,
} from '../../../people/importer/importer';
import type { Mapped } from '../../../people/importer/mapped';
import { party, PARTY_HEADERS, partyColumn } from '../../../people/importer/party';
import { knownBy, PERSON_HEADERS } from '../../../people/importer/profile';
import { Labels } from '../../../people/tables/columns';
import { checkShape } from '../../../people/tables/limits';
import type { Table } from '../../../people/tables/table';
import { groupBy, Numbering } from '../../../stats/grouping';
import { ANSWERS, readAnswerTable } from '../answer-table';
import { ITEMS } from '../default-words';

/** How the CES names its questions, as against its hundreds of other columns. */
const CES_QUESTION = /^CC\d+[_.]/i;

/** A long file, with a row for each person and item, is turned wide. */
function finish({ columns, rows, defaults, delimiter }: Mapped): Table {
  const names = [...columns.map(({ role, of }) => of ?? role), ...Object.keys(defaults)];
  const extra = Object.values(defaults);
  const filled =
    extra.length > 0
      ? rows.map(({ number, cells }) => ({ number, cells: [...cells, ...extra] }))
      : rows;
  const [item, answer] = ['item', 'answer'].map((name) =>
    columns.findIndex(({ role, of }) => role === name && !of),
  ) as [number, number];
  if (item < 0) return { columns: names, rows: filled, delimiter };
  if (answer < 0 || !names.includes(RESPONDENT))
    throw new Error('A table with a column of items also needs the columns respondent and answer.');

  const kept = [...names.keys()].filter((place) => place !== item && place !== answer);
  const who = kept.filter((place) => !['party', 'weight'].includes(names[place]!));
  const [places, items] = [
    new Numbering<string>(),
    [...new Set(rows.map(({ cells }) => cells[item]!))],
  ];
  checkShape(0, items.length);
  items.forEach((id) => places.of(id));
  const people = [
    ...groupBy(filled, ({ cells }) => who.map((place) => cells[place]).join('\0')).values(),
  ].map((own) => {
    const answers = new Array<string | undefined>(items.length);
    for (const { number, cells } of own) {
      const place = places.of(cells[item]!);
      if (answers[place] !== undefined)
        throw new Error(`Row ${number}: this respondent has already answered ${cells[item]}.`);
      answers[place] = cells[answer];
    }
    const about = kept.map((place) => own.find(({ cells }) => cells[place])?.cells[place] ?? '');
    return {
      number: own[0]!.number,
      cells: [...about, ...Array.from(answers, (cell) => cell ?? '')],
    };
  });
  return { columns: [...kept.map((place) => names[place]!), ...items], rows: people, delimiter };
}

const itemOf = knownBy(
  ITEMS,
  ({ id }) => [id],
  ({ proposal }) => proposal,
);

/** Inkblot's `source` names a model or a class to be placed. A survey's says where its people came from. */
function isOurSource(column: Seen, columns: Seen[], { settle }: Looking): boolean {
  const crowded = column.cells.some(([cell, count]) => !/^humans?$/i.test(cell) && count >= 5);
  if (!crowded || column.cells.some(([cell]) => /^humans?$/i.test(cell))) return true;
  if (columns.some(({ named }) => named === 'direction' || named === 'condition')) return true;
  const question =
    'Does the column source name models or classes, or is it a detail about the people?';
  const options = {
    people: 'A detail: fit the scale to every row',
    sources: 'Sources, to be placed on the scale',
  };
  return settle({ id: 'source', question, options }, [column]) === 'sources';
}

function guess(columns: Seen[], looking: Looking): (Guess | undefined)[] {
  const long = ['item', 'answer'].every((role) => columns.some(({ named }) => named === role));
  const ces = columns.filter(({ name }) => CES_QUESTION.test(name)).length >= 3;
  const group = partyColumn(columns, 'party', looking);
  const open = new Set(
    columns.filter(({ named, aside, name }) =>
      long
        ? named === 'answer'
        : [undefined, 'answer'].includes(named) && !aside && (!ces || CES_QUESTION.test(name)),
    ),
  );
  const coding = yesOrNo([...open], looking);
  const twoWay = columns.some(({ named }) => named === 'direction');
  const decode: typeof coding = (cell) => (twoWay && cell === 'refused' ? cell : coding(cell));
  return columns.map((column) => {
    const { named, name, header, label } = column;
    if (column === group)
      return { role: 'party', codes: codesOf(column, party(column, looking.settle)) };
    if (named === 'source' && !isOurSource(column, columns, looking)) return { role: UNUSED };
    if (!open.has(column)) return named === 'item' && !long ? { role: UNUSED } : undefined;
    if (long) return { role: 'answer', codes: codesOf(column, decode) };
    const why = misfit(column, decode, 'yes or no');
    const of = itemOf(column)?.id ?? (header.endsWith(']') ? label : name);
    return why ? leftOut(why) : { role: 'answer', of, codes: codesOf(column, decode) };
  });
}

export const importer: Importer = {
  roles: rolesOf({
    answer: {
      kind: 'answer',
      label: 'Yes or no',
      per: 'item',
      coded: true,
      choices: ['1', '0'],
      aliases: [/^(vote|response|castcode)$/],
    },
    item: {
      kind: 'unit',
      label: 'Item, in a long file',
      aliases: [/^(question|rollcall|rollnumber|stimulus)$/],
    },
    ...ANSWERS.columns,
    respondent: { kind: 'person', aliases: PERSON_HEADERS },
    party: { ...ANSWERS.columns.party, aliases: [...PARTY_HEADERS, /^group$/] },
    weight: WEIGHT,
  }),
  guess,
  decoder: (column, role) =>
    role === 'party' ? party(column) : role === 'answer' ? yesOrNo([column]) : undefined,
  finish,
  check: (name, table) => readAnswerTable(name, table, new Labels()).warnings,
  template: {
    columns: ['respondent', 'party', 'weight', 'first item', 'second item', 'third item'],
    rows: [
      [1, 'Democrat', 1, 1, 0, 1],
      [2, 'Republican', 1, 0, 1, ''],
      [3, 'Republican', 1, 0, 0, 0],
    ],
  },
};
