import * as v from 'valibot';
import { seededRandom, shuffled } from '../stats/random';
import type { Respondent } from './respondents';

/** A column's name may hold anything but braces. */
const SLOT = /\{([^{}]+)\}/g;

export function columnsIn(template: string): string[] {
  return [...new Set(Array.from(template.matchAll(SLOT), ([, name]) => name!))];
}

/** Real people, as a model is told of them. It holds no more of them than the run needs. */
export const PersonasSchema = v.pipe(
  v.object({
    /** Such as "I am {age} years old". */
    template: v.pipe(v.string(), v.maxLength(4000, 'The persona is over 4,000 characters long.')),
    /** Whether a persona sees its own earlier answers. */
    inTurn: v.boolean(),
    /** How many are wanted, while none is drawn. */
    sample: v.optional(v.number()),
    /** The survey's columns, in its order. */
    shape: v.array(v.string()),
    columns: v.array(v.string()),
    rows: v.array(
      v.object({
        id: v.string(),
        weight: v.pipe(v.number(), v.finite(), v.gtValue(0)),
        values: v.array(v.string()),
      }),
    ),
  }),
  v.check(
    ({ template, columns }) => columnsIn(template).every((name) => columns.includes(name)),
    'The persona names a column that its respondents lack.',
  ),
);

export type Personas = v.InferOutput<typeof PersonasSchema>;

export function respondentsOf({ columns, rows }: Personas): Respondent[] {
  return rows.map(({ id, weight, values }) => ({
    id,
    weight,
    values: new Map(columns.map((name, i) => [name, values[i] ?? ''])),
  }));
}

export function personaOf(template: string, { values }: Respondent): string {
  return template.replace(SLOT, (slot, name: string) => values.get(name) ?? slot);
}

export interface PersonasWanted {
  template: string;
  inTurn: boolean;
  /** At most so many, drawn at random. A larger sample begins with the smaller one. */
  sample: number;
  seed: number;
  /** Further columns to pool the answers by. */
  traits: string[];
}

/** What it takes to draw the same personas again, and nothing of them. */
export function undrawn({
  template,
  inTurn,
  sample,
}: Pick<PersonasWanted, 'template' | 'inTurn' | 'sample'>): Personas {
  return { template, inTurn, sample, shape: [], columns: columnsIn(template), rows: [] };
}

/** Of the people who have every column of the template. `lacking` counts the rest. */
export function personasFrom(
  people: Respondent[],
  shape: string[],
  { template, inTurn, sample, seed, traits }: PersonasWanted,
): { personas: Personas; lacking: number } {
  const told = columnsIn(template);
  if (told.length === 0)
    throw new Error(`A persona needs at least one of the survey’s columns, as {${shape[0]}}.`);
  const unknown = told.find((name) => !shape.includes(name));
  if (unknown)
    throw new Error(`The persona names {${unknown}}, and the survey has no such column.`);
  const columns = shape.filter((name) => told.includes(name) || traits.includes(name));
  const whole = people.filter(({ values }) => told.every((name) => values.get(name)));
  const rows = shuffled(whole, seededRandom(seed, 'personas'))
    .slice(0, sample)
    .map(({ id, weight, values }) => ({
      id,
      weight,
      values: columns.map((name) => values.get(name) ?? ''),
    }));
  return {
    personas: { template, inTurn, shape, columns, rows },
    lacking: people.length - whole.length,
  };
}
