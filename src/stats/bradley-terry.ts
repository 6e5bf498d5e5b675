import { inverse, Matrix } from 'ml-matrix';
import { type Estimate, mean, normalInterval, sum } from './estimate';

/** wins[i][j] is how often i beat j. */
export type Wins = number[][];

/** Whether a chain of wins leads from every item to every other. Only then is the estimate finite. */
export function isConnected(wins: Wins): boolean {
  const reaches = (beats: (i: number, j: number) => boolean): boolean => {
    const found = new Set([0]);
    for (const i of found) for (const j of wins.keys()) if (beats(i, j)) found.add(j);
    return found.size === wins.length;
  };
  return reaches((i, j) => wins[i]![j]! > 0) && reaches((i, j) => wins[j]![i]! > 0);
}

const MOST_STEPS = 200;

/**
 * Log strengths with mean 0, such that P(i beats j) = logistic(sᵢ − sⱼ), by Newton's method, with
 * Wald intervals. `extra` wins are first added to each side of every pair.
 */
export function bradleyTerry(counted: Wins, extra = 0): Estimate[] {
  const n = counted.length;
  const wins = counted.map((row, i) => row.map((count, j) => (i === j ? 0 : count + extra)));
  let strengths = new Array<number>(n).fill(0);
  for (let step = 0; ; step++) {
    const chance = (i: number, j: number): number =>
      1 / (1 + Math.exp(strengths[j]! - strengths[i]!));
    const met = (i: number, j: number): number => wins[i]![j]! + wins[j]![i]!;
    const gradient = wins.map((row, i) => sum(row.map((won, j) => won - met(i, j) * chance(i, j))));
    const ties = wins.map((row, i) => row.map((_, j) => met(i, j) * chance(i, j) * chance(j, i)));
    // The information is singular along a common shift. Adding 1/n everywhere pins the mean.
    const information = ties.map((row, i) =>
      row.map((tie, j) => (i === j ? sum(row) : -tie) + 1 / n),
    );
    const covariance = inverse(new Matrix(information));
    const move = covariance.mmul(Matrix.columnVector(gradient)).to1DArray();
    const length = Math.max(...move.map(Math.abs));
    if (length < 1e-11 || step === MOST_STEPS) {
      const centre = mean(strengths);
      return strengths.map((value, i) =>
        normalInterval(value - centre, Math.sqrt(covariance.get(i, i) - 1 / n)),
      );
    }
    strengths = strengths.map((value, i) => value + move[i]! / Math.max(1, length));
  }
}

/** Of the triples in which every pair has a winner, how many go round: A over B over C over A. */
export function cycles(wins: Wins): { cyclic: number; decided: number } {
  const lead = (i: number, j: number): number => Math.sign(wins[i]![j]! - wins[j]![i]!);
  let [cyclic, decided] = [0, 0];
  for (let i = 0; i < wins.length; i++) {
    for (let j = 0; j < i; j++) {
      for (let k = 0; k < j; k++) {
        const [a, b, c] = [lead(i, j), lead(j, k), lead(k, i)];
        decided += Math.abs(a * b * c);
        cyclic += Number(Math.abs(a + b + c) === 3);
      }
    }
  }
  return { cyclic, decided };
}
