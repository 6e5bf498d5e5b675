import { Dexie, type EntityTable, type Table } from 'dexie';
import type { Picture } from '../../../models/model';
import type { Entry, Run } from '../../../runs/record';
import type { Piece } from '../results-pieces';
import type { Dataset } from './datasets';
import type { Deleted } from './deleted';
import type { OwnDesign } from './designs';
import type { LockedPlan } from './plans';

export interface StoredEntry {
  runId: string;
  /** Unique within its run, so that no question can be logged twice. */
  place: string;
  entry: Entry;
}

export const database = new Dexie('inkblot') as Dexie & {
  runs: EntityTable<Run, 'id'>;
  /** A log is its pieces, each a list of entries as JSON, and then its rows in `entries`. */
  pieces: Table<{ runId: string; size: number; json: string }, number>;
  entries: Table<StoredEntry, number>;
  results: Table<
    {
      key: string;
      number: number;
      runIds: string[];
      signature: string;
      pieces: number;
      piece: Piece;
    },
    [string, number]
  >;
  /** Pictures that the user added, by the hash of their pixels. */
  pictures: EntityTable<Picture & { id: string }, 'id'>;
  datasets: EntityTable<Dataset, 'id'>;
  /** Apart from their datasets, so that listing those does not read them. */
  answerTables: EntityTable<{ id: string; table: Uint8Array }, 'id'>;
  designs: EntityTable<OwnDesign, 'id'>;
  plans: EntityTable<LockedPlan, 'design'>;
  /** The log, table and pictures of what is here stay where they were. */
  deleted: Table<Deleted, string>;
};

// A change of shape is a new version with an upgrade: what users have stored must keep opening.
database.version(1).stores({
  runs: 'id, created',
  entries: '++, runId, &[runId+place]',
  pictures: 'id',
});
database.version(2).stores({ datasets: 'id, created', answerTables: 'id' });
database.version(3).stores({ pieces: '++, runId, size', results: '[key+number], key, *runIds' });
database.version(4).stores({
  pieces: '++, runId, [runId+size]',
  designs: 'id, created',
  deleted: 'record.id, when',
});
database.version(5).stores({ plans: 'design' });
