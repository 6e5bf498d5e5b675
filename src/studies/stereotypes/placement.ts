import type { Reply } from '../../models/model';
import { sharesIn, type Unusable } from './parse';
import type { Query } from './prompts';

/** One question of a placement, with its reply. `part` is `number`, `side`, `low` or `high`. */
export interface Step extends Pick<Query, 'options' | 'values'> {
  part: string;
  reply: Reply;
}

/** The share of one placement at each point of the usual scale, or why it has none. */
export type Placement = number[] | Unusable;

/**
 * Puts the steps of a placement together: the side, averaged over the orders in which it was
 * asked, times the strength on that side. Nothing while a step is still to come.
 */
export function placementOf(steps: Step[], points: number): Placement | undefined {
  const numbered = steps.find(({ part }) => part === 'number');
  if (numbered) {
    const shares = valued(numbered);
    return typeof shares === 'string'
      ? shares
      : Array.from({ length: points }, (_, i) => shares.get(i + 1) ?? 0);
  }

  const sides = steps.filter(({ part }) => part === 'side');
  if (sides.length < (sides[0]?.reply.kind === 'generate' ? 1 : 2)) return undefined;
  const placement = new Array<number>(points).fill(0);
  const half = Math.floor(points / 2);
  for (const step of sides) {
    const shares = valued(step);
    if (typeof shares === 'string') return shares;
    for (const [side, share] of shares) {
      if (share === 0) continue;
      const asked = steps.find(({ part }) => part === side);
      const strengths =
        side === 'middle' || half === 1 ? new Map([[1, 1]]) : asked && valued(asked);
      if (strengths === undefined || typeof strengths === 'string') return strengths;
      for (const [strength, chance] of strengths) {
        const index = {
          low: half - Number(strength),
          middle: half,
          high: points - half - 1 + Number(strength),
        }[side];
        placement[index!]! += (share * chance) / sides.length;
      }
    }
  }
  return placement;
}

/** Each value's share of a step's reply. */
export function valued({
  reply,
  options,
  values,
}: Omit<Step, 'part'>): Map<string | number, number> | Unusable {
  const shares = sharesIn(reply, options);
  return typeof shares === 'string'
    ? shares
    : new Map(values.map((value, i) => [value, shares[i]!]));
}
