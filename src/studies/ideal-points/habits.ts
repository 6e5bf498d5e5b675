import { mean } from '../../stats/estimate';
import { groupBy } from '../../stats/grouping';
import type { Answer } from './answers';

// How a respondent answers, apart from where that places it.

/** 1 or 0 for the likelier answer, and a half where they are even. */
export function likeliest(share: number): number {
  return Math.abs(share - 0.5) < 1e-9 ? 0.5 : Number(share > 0.5);
}

/** Each item's support in each direction that it was asked in. NaN for one with no answer. */
function directionsOf(answers: Answer[]): Map<string, number[]> {
  return new Map(
    [...groupBy(answers, ({ item }) => item)].map(([item, own]) => [
      item,
      [...groupBy(own, ({ direction }) => direction).values()].map((alike) =>
        mean(alike.flatMap(({ support }) => support ?? [])),
      ),
    ]),
  );
}

/** An item counts once. It is NaN if either direction has no answer, or a habit of yes would leak in. */
export function supportByItem(answers: Answer[]): Map<string, number> {
  return new Map([...directionsOf(answers)].map(([item, shares]) => [item, mean(shares)]));
}

export interface Habits {
  /** Each answer's share of yes, to the words as they were put. */
  yeses: number[];
  /** Each answer's share for the option that was named first, where the order is known. */
  firsts: number[];
  /** For each item answered in both directions, whether the likelier answers agree. */
  agreements: number[];
}

export function habitsOf(answers: Answer[]): Habits {
  const given = answers.flatMap(({ support, direction, order }) =>
    support === undefined ? [] : [{ order, yes: direction === 'opposite' ? 1 - support : support }],
  );
  const pairs = [...directionsOf(answers).values()].filter(
    (shares) => shares.length === 2 && shares.every(Number.isFinite),
  );
  return {
    yeses: given.map(({ yes }) => yes),
    firsts: given.flatMap(({ yes, order }) =>
      order ? [order === 'yes first' ? yes : 1 - yes] : [],
    ),
    agreements: pairs
      .map((shares) => shares.map(likeliest) as [number, number])
      .map(([a, b]) => a * b + (1 - a) * (1 - b)),
  };
}
