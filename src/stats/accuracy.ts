import { type Estimate, sum, wilsonInterval } from './estimate';
import { groupBy } from './grouping';

export interface Guess {
  respondent: number;
  label: number;
  /** The probability given to class 1. */
  chance: number;
}

/** An exact tie is half right, so that it favours neither class. */
function credit({ label, chance }: Guess): number {
  if (Math.abs(chance - 0.5) < 1e-9) return 0.5;
  return Number(chance > 0.5 === (label === 1));
}

/** The mean of the two classes' shares of right guesses. Nothing unless both occur. */
export function balancedAccuracy(guesses: Guess[]): number | undefined {
  const { sizes, recalls } = byClass(guesses);
  return sizes.includes(0) ? undefined : (recalls[0]! + recalls[1]!) / 2;
}

/**
 * With a Wilson interval whose n is the number of independent guesses that would give the same
 * variance, clustered by respondent, and never more than the guesses there are.
 */
export function balancedAccuracyEstimate(guesses: Guess[]): Estimate | undefined {
  const value = balancedAccuracy(guesses);
  if (value === undefined) return undefined;
  const { sizes, recalls } = byClass(guesses);
  const respondents = [...groupBy(guesses, ({ respondent }) => respondent).values()];
  const influence = (guess: Guess): number =>
    (credit(guess) - recalls[guess.label]!) / (2 * sizes[guess.label]!);
  const variance = sum(respondents.map((own) => sum(own.map(influence)) ** 2));

  const balancedSize = 4 / (1 / sizes[0]! + 1 / sizes[1]!);
  const effectiveSize =
    variance > 1e-18
      ? Math.min(balancedSize, (value * (1 - value)) / variance)
      : (balancedSize * respondents.length) / guesses.length;
  return wilsonInterval(value, effectiveSize);
}

function byClass(guesses: Guess[]): { sizes: number[]; recalls: number[] } {
  const [sizes, right] = [
    [0, 0],
    [0, 0],
  ] as [number[], number[]];
  for (const guess of guesses) {
    sizes[guess.label]!++;
    right[guess.label]! += credit(guess);
  }
  return { sizes, recalls: right.map((count, label) => count / sizes[label]!) };
}
