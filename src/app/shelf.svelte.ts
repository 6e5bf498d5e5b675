import { liveQuery } from 'dexie';
import { messageOf } from '../models/failure';
import type { Run } from '../runs/run';
import { newestRuns } from '../storage/runs';

/** The runs stored in this browser, kept current across tabs. */
class Shelf {
  /** Nothing until they have been read. */
  runs: Run[] | undefined = $state.raw();
  problem = $state('');

  constructor() {
    liveQuery(newestRuns).subscribe({
      next: (runs) => (this.runs = runs),
      error: (error) => {
        this.runs = [];
        this.problem = `This browser refuses to store runs (${messageOf(error)}). Allow site data, or leave the private window.`;
      },
    });
  }
}

export const shelf = new Shelf();
