import { createContext } from 'svelte';
import type { Design } from '../runs/record';

/** What a view may ask of the page around it. The app provides it. */
export interface StudyActions {
  /** The one that is set up. It may be half written. */
  readonly design: Design;
  /** What a run of this design would download, and how long it would take. */
  cost(design: Design): string;
  /** Whether a run can start now. */
  readonly ready: boolean;
  /**
   * Runs a design on the chosen model. The run is named after the model and `about`, and is shown alone
   * unless `beside` is set.
   */
  start(design: Design, about: string, beside?: boolean): Promise<void>;
  /** Opens the form on a design. */
  edit(design: Design): void;
  /** The study's imported tables. */
  readonly tables: { id: string; name: string }[];
  /** Has the study's `prepare` read a file, or the table with this id, in a worker. */
  prepare<T>(
    from: File | string,
    options: object,
    onProgress?: (share: number) => void,
  ): Promise<T>;
}

export const [getStudyActions, setStudyActions] = createContext<StudyActions>();
