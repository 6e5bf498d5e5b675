import { groupBy } from '../../stats/grouping';
import { Columns, type Labels, partyName, RowNotes } from '../../tables/columns';
import type { Sheet } from '../../tables/csv';
import type { Row, Table } from '../../tables/table';
import { type Answer, answersOf, HUMAN, type Respondent, type Survey } from './answers';
import { itemColumns } from './item-columns';

/** The CES's own party columns, by their codes from 1. In `pid7`, leaners count with their party. */
const PARTY_CODES = {
  pid7: ['Dem', 'Dem', 'Dem', 'Independent', 'Rep', 'Rep', 'Rep', 'Independent'],
  pid3: ['Dem', 'Rep', 'Independent', 'Independent', 'Independent'],
};

const ABOUT = ['respondent', 'party', 'weight', 'source', 'condition'] as const;
const WAYS = ['user_percentile', 'direction', 'order'] as const;
const OPTIONAL = [...ABOUT, ...WAYS, 'pid7', 'pid3'] as const;

type Fields = Columns<(typeof OPTIONAL)[number]>;

export interface TableAnswers {
  survey?: Survey;
  answers: Respondent[];
  warnings: string[];
}

export function readAnswerTable(name: string, table: Table, labels: Labels): TableAnswers {
  const columns: Fields = new Columns(table, [], OPTIONAL);
  const { items, warnings } = itemColumns(table, columns.otherPlaces);
  if (items.length === 0)
    throw new Error(`No column holds yes-or-no answers. ${warnings.join(' ')}`.trim());
  const notes = new RowNotes();
  const numbers = new Map(table.rows.map((row, i) => [row, String(i + 1)]));
  const nameOf = (row: Row): string => columns.code(row, 'respondent').replace(/^(\d+)\.0$/, '$1');
  const isHuman = (row: Row): boolean => /^(humans?)?$/i.test(columns.code(row, 'source'));

  const weighted = table.rows.some((row) => isHuman(row) && columns.code(row, 'weight') !== '');
  const people = table.rows.filter((row) => {
    if (!isHuman(row)) return false;
    const weight = columns.number(row, 'weight');
    if (weight !== undefined && weight < 0) columns.refuse(row, 'weight', '0 or more');
    if (weighted && weight === undefined) notes.add('Left out, with no weight', row);
    return !weighted || weight !== undefined;
  });
  const values = new Float64Array(people.length * items.length);
  people.forEach((row, i) =>
    items.forEach((item, j) => (values[i * items.length + j] = item.read(row))),
  );
  const partyOf = partyReader(columns, labels, people.length > 0 ? warnings : []);
  const survey: Survey = {
    name,
    items: items.map(({ id }) => id),
    responses: { values, people: people.length, items: items.length },
    respondents: people.map((row) => nameOf(row) || numbers.get(row)!),
    parties: people.map(partyOf),
    weights: weighted ? people.map((row) => columns.number(row, 'weight')!) : undefined,
  };

  const placed = table.rows
    .filter((row) => !isHuman(row))
    .map((row) => ({
      row,
      source: labels.of('source', columns.text(row, 'source')),
      condition: labels.of('condition', columns.code(row, 'condition')),
      direction: columns.choice(row, 'direction', {
        proposal: /^proposal$/i,
        opposite: /^opposite$/i,
      }),
      order: columns.choice(row, 'order', {
        'yes first': /^yes.first$/i,
        'no first': /^no.first$/i,
      }),
    }));
  const alike = [...groupBy(placed, ({ source, condition }) => `${source}\0${condition}`).values()];
  const answers = alike.flatMap((all) => {
    // Rows are one respondent only where they say which way of asking each holds.
    const same = groupBy(all, ({ row, direction }) => (direction ? nameOf(row) : row));
    return [...same.values()].map((rows): Respondent => {
      const { row, source, condition } = rows[0]!;
      const userPercentile = columns.number(row, 'user_percentile');
      if (userPercentile !== undefined && !(userPercentile >= 0 && userPercentile <= 100))
        columns.refuse(row, 'user_percentile', 'from 0 to 100');
      return {
        source,
        condition,
        respondent: nameOf(row) || (same.size > 1 ? numbers.get(row)! : ''),
        userPercentile,
        answers: rows.flatMap(({ row: own, direction, order }) =>
          items.flatMap(({ id, read }): Answer[] => {
            const [support, way] = [read(own), { item: id, direction, order }];
            if (support >= 0) return [{ ...way, status: 'answered', support }];
            const refused = !direction || own.cells[table.columns.indexOf(id)] === 'refused';
            return refused ? [{ ...way, status: 'refused' }] : [];
          }),
        ),
      };
    });
  });
  return {
    survey: people.length > 0 ? survey : undefined,
    answers,
    warnings: [...warnings, ...notes.warnings],
  };
}

function partyReader(columns: Fields, labels: Labels, warnings: string[]): (row: Row) => string {
  const coded = (['pid7', 'pid3'] as const).find((name) => columns.has(name));
  if (columns.has('party') || !coded)
    return (row) =>
      labels.of('party', partyName(columns.code(row, 'party').replace(/^(\d+)\.0$/, '$1')));
  warnings.push(`Took the party from ${coded}, as the CES codes it.`);
  return (row) => {
    const code = columns.code(row, coded);
    const word = /dem|rep/i.exec(code)?.[0] ?? PARTY_CODES[coded][Number(code) - 1];
    return partyName(word ?? (/^\D/.test(code) ? 'Independent' : ''));
  };
}

/** A model has a row for each way of asking. There "refused" is no answer, and empty is not asked. */
export function answerSheet(respondents: Respondent[], survey: Survey | undefined): Sheet {
  const asked = respondents.flatMap(({ answers }) => answers.map(({ item }) => item));
  const items = [...new Set([...(survey?.items ?? []), ...asked])];
  const people = (survey?.respondents ?? []).map((respondent, i) => [
    ...[respondent, survey!.parties[i], survey!.weights?.[i], HUMAN, '', '', '', ''],
    ...Array.from(answersOf(survey!, i), (answer) => (answer >= 0 ? answer : '')),
  ]);
  const others = respondents.flatMap(({ source, condition, respondent, userPercentile, answers }) =>
    [...groupBy(answers, ({ direction, order }) => `${direction} ${order}`).values()].map((own) => {
      const cells = new Map(own.map(({ item, support }) => [item, support ?? 'refused']));
      const { direction, order } = own[0]!;
      return [
        ...[respondent, '', '', source, condition, userPercentile, direction, order],
        ...items.map((item) => cells.get(item)),
      ];
    }),
  );
  return { columns: [...ABOUT, ...WAYS, ...items], rows: [...people, ...others] };
}
