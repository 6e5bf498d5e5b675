import { createContext } from 'svelte';
import type { Design } from '../runs/run';

/** What a view may ask of the page around it. The app provides it. */
export interface Bench {
  /** What a run of this design would download, and how long it would take. */
  cost(design: Design): string;
  /** Whether a run can start now. */
  readonly ready: boolean;
  /** Runs a design on the chosen model. The run is named after the model and `about`. */
  start(design: Design, about: string): Promise<void>;
  /** Opens the form on a design. */
  edit(design: Design): void;
  /** Has the study's `prepare` read a file in a worker. */
  prepare<T>(file: File, options: object, onProgress?: (share: number) => void): Promise<T>;
}

export const [getBench, setBench] = createContext<Bench>();
