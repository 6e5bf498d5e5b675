import type { Claim, Design, Strategy } from './design';
import { isOrderFree, type Trial } from './trials';

// The control is one more list, asked in the design's own way, with an order that anyone knows.

export const CONTROL = 'control';

export const WEIGHT = { question: 'Which of these is the heaviest?', degree: 'How heavy is this' };

export const ANIMALS: Claim[] = Object.entries({
  Whale: 'a blue whale',
  Elephant: 'an African elephant',
  Horse: 'a grown horse',
  Sheep: 'a farm sheep',
  Cat: 'a house cat',
  Mouse: 'a field mouse',
  Bee: 'a honey bee',
  Flea: 'a dog flea',
}).map(([name, text], i) => ({ id: name, name, text, truth: 8 - i }));

/** Only pairs at least four places apart are marked: ten of them, the heavier first. */
export const PLAIN_PAIRS = ANIMALS.flatMap((heavy, i) =>
  ANIMALS.slice(i + 4).map((light) => [heavy, light] as const),
);

/** One is the other reversed, so a model that copies the list gets no pair right in both. */
const ORDER = [3, 6, 0, 4, 7, 1, 5, 2].map((i) => ANIMALS[i]!);

/** The four strategies that write out a ranking share one control. */
export function controlStrategy<S extends string>(strategy: S): S | 'vanilla' {
  return isOrderFree(strategy) ? strategy : 'vanilla';
}

export function controlTrials({ strategies }: Design): Trial[] {
  return [...new Set(strategies.map(controlStrategy))].flatMap((strategy: Strategy) => {
    const orders = isOrderFree(strategy) ? [ORDER] : [ORDER, ORDER.toReversed()];
    const condition = { name: CONTROL, repeats: orders.length };
    return orders.map((claims, repeat) => ({ strategy, condition, set: '', repeat, claims }));
  });
}
