import { rolesOf } from '../../../people/answer-table';
import { codesOf, misfit, yesOrNo } from '../../../people/importer/codes';
import {
  type Guess,
  type Importer,
  leftOut,
  type Looking,
  type Seen,
  UNUSED,
} from '../../../people/importer/importer';
import { lengthened, type Mapped, remade } from '../../../people/importer/mapped';
import { party } from '../../../people/importer/party';
import { knownBy, type Profile, spaced } from '../../../people/importer/profile';
import { Labels, partyName, plain } from '../../../people/tables/columns';
import type { Table } from '../../../people/tables/table';
import { ANSWERS, readAnswerTable } from '../answers';
import { PARTIES, type Statement } from '../design';
import { STATEMENTS } from '../presets';

const statementOf = knownBy(
  STATEMENTS,
  ({ id, text }) => [id, text],
  ({ text }) => text,
);

/** The one party that a question names outside its statement. */
function speakerIn({ header, question }: Profile, { text }: Statement): string | undefined {
  const words = spaced(question || header)
    .replace(spaced(text), ' ')
    .split(' ')
    .map(partyName);
  const named = PARTIES.filter((one) => words.includes(one));
  return named.length === 1 ? named[0] : undefined;
}

function guess(columns: Seen[], looking: Looking): (Guess | undefined)[] {
  const long = columns.some(({ named }) => named === 'statement');
  const statements = columns.map((column) =>
    long || column.aside ? undefined : statementOf(column),
  );
  const decode = yesOrNo(
    columns.filter(({ named }, i) => statements[i] || named === 'answer'),
    looking,
  );
  const speakers = statements.map((statement, i) => statement && speakerIn(columns[i]!, statement));
  const swapped = speakers.some((speaker, i) => speaker && speaker !== statements[i]!.party);
  return columns.map((column, i) => {
    // In a row for each person, a party is that person's and not the speaker's.
    if (column.named === 'party')
      return long ? { role: 'party', codes: codesOf(column, party(column)) } : { role: UNUSED };
    if (column.named === 'answer') return { role: 'answer', codes: codesOf(column, decode) };
    const [statement, speaker, why] = [
      statements[i],
      speakers[i],
      misfit(column, decode, 'true or false'),
    ];
    if (!statement)
      return long || why || column.named || column.aside
        ? undefined
        : leftOut('is about none of Inkblot’s statements, and needs its truth');
    const also = speaker ? { party: speaker, condition: swapped ? 'swap' : 'party' } : undefined;
    return why
      ? leftOut(why)
      : { role: 'answer', of: statement.id, codes: codesOf(column, decode), also };
  });
}

/** Inkblot's own statements bring their truth and party with them. */
function finish(mapped: Mapped): Table {
  const long = lengthened(mapped);
  const known = new Map(
    STATEMENTS.flatMap((one) => [one.id, one.text].map((name) => [plain(name), one] as const)),
  );
  const whole = ['truth', 'party'].every((name) =>
    mapped.columns.some(({ role }) => role === name),
  );
  const columns = ANSWERS.names.filter(
    (name) => long.columns.includes(name) || ['truth', 'party'].includes(name),
  );
  return remade(long, columns, (fields) => {
    const own = whole ? undefined : known.get(plain(fields.statement ?? ''));
    if (!own) return [fields];
    return [
      {
        ...fields,
        statement: own.id,
        truth: fields.truth || String(Number(own.truth)),
        party: fields.party || own.party,
      },
    ];
  });
}

export const importer: Importer = {
  roles: rolesOf(ANSWERS.columns),
  guess,
  decoder: (column, role) =>
    role === 'party'
      ? party(column)
      : role === 'answer' || role === 'truth'
        ? yesOrNo([column])
        : undefined,
  defaults: () => ({ condition: 'statement' }),
  finish,
  check: (name, table) => readAnswerTable(name, table, new Labels()).warnings,
  template: {
    columns: ['condition', 'statement', 'party', 'truth', 'answer'],
    rows: [
      ['swap', 'statement 1', 'Democrat', 'true', 'true'],
      ['swap', 'statement 1', 'Republican', 'true', 'false'],
    ],
  },
};
