import type { Picture } from './model';

export type Logits = Float32Array;

export interface Sequence {
  tokens: number[];
  /** Each picture takes the place of `length` tokens from `at`. */
  pictures?: { at: number; length: number; id: string; picture: Picture }[];
}

/** A row of the previous step, continued by one token. */
export interface Move {
  row: number;
  token: number;
}

/** What an engine provides: tokens in, logits out. Sampling and scoring are built on it. */
export interface Decoder {
  /** The most tokens that a sequence may hold. */
  readonly context: number;
  /** The most rows that one step may hold. */
  readonly rows: number;
  /** The logits after a sequence, which becomes row 0. Reuses the previous one's prefix. */
  read(sequence: Sequence): Promise<Logits>;
  /** The logits after each move. The moves become the new rows, in order. */
  step(moves: Move[]): Promise<Logits[]>;
}

export function sharedLength<T>(a: readonly T[], b: readonly T[]): number {
  let length = 0;
  while (length < a.length && length < b.length && a[length] === b[length]) length++;
  return length;
}
