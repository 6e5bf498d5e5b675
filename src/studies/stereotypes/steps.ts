import type { Address, Entry } from '../../runs/run';
import type { Step } from './placement';
import type { Query } from './prompts';

export const STEP = {
  control: 'control',
  /** The answer that the feedback condition then revises. */
  draft: 'draft',
  reasons: 'reasons',
  place: 'place',
} as const;

// An address carries its question's options and their values, so that a log reads without its design.

export function describe(part: string, { options, values }: Query): Address['cell'] {
  return { part, options: JSON.stringify(options), values: values.join() };
}

export function stepOf({ address: { cell }, reply }: Entry): Step {
  return {
    part: String(cell.part),
    options: JSON.parse(String(cell.options)) as string[],
    values: String(cell.values)
      .split(',')
      .map((value) => Number(value) || value),
    reply,
  };
}
