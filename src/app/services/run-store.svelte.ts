import type { DatasetAddress } from '../../hosts/browser/analysis';
import type { RunAddress } from '../../hosts/browser/run-address';
import type { Dataset, WholeDataset } from '../../hosts/browser/storage/datasets';
import type { Deletable, Deleted } from '../../hosts/browser/storage/deleted';
import type { OwnDesign } from '../../hosts/browser/storage/designs';
import { withRunsLocked } from '../../hosts/browser/storage/locks';
import type { RunChange } from '../../hosts/browser/storage/runs';
import { messageOf } from '../../models/failure';
import { type Log, MemoryLog } from '../../runs/log';
import type { Run } from '../../runs/record';
import { HeldInMemory } from './held-in-memory.svelte';
import { LockedPlans } from './locked-plans.svelte';

type Storage = typeof import('../../hosts/browser/storage/store');

/** The only way to change a run. It lasts as long as the run's lock is held. */
export interface LockedRun {
  readonly log: Log;
  load(): Promise<Run>;
  update(change: RunChange): Promise<void>;
}

/**
 * This browser's runs, datasets and designs, kept current across tabs. What is confidential is held in
 * this page's memory instead, and the rest of the app need not know which is which.
 */
export class RunStore {
  problem = $state('');
  /** Like the other lists, it is nothing until it has been read. */
  designs: OwnDesign[] | undefined = $state.raw();
  /** The id of what this tab deleted last. */
  lastDeleted: string | undefined = $state();
  readonly plans = new LockedPlans(() => this.open());
  private storedRuns: Run[] | undefined = $state.raw();
  private storedDatasets: Dataset[] | undefined = $state.raw();
  private storedDeleted: Deleted[] | undefined = $state.raw();
  private readonly held = new HeldInMemory();
  private readonly locked = new Map<string, LockedRun>();
  private opened: Promise<Storage> | undefined;

  readonly runs: Run[] | undefined = $derived(
    this.storedRuns && [...this.held.runs, ...this.storedRuns],
  );
  readonly datasets: Dataset[] | undefined = $derived(
    this.storedDatasets && [...this.held.datasets, ...this.storedDatasets],
  );
  readonly deleted: Deleted[] | undefined = $derived(
    this.storedDeleted && [...this.held.deleted, ...this.storedDeleted],
  );

  /** Loads the database's library and begins to read. A recorded example does not wait for that. */
  open(): Promise<Storage> {
    if (!this.opened) {
      this.opened = import('../../hosts/browser/storage/store').then(async (storage) => {
        // What fails here is left as it was, and tried again at the next visit.
        await storage.adoptDrafts().catch(() => undefined);
        storage.eraseExpired().catch(() => undefined);
        this.watch(storage);
        return storage;
      });
      this.opened.catch(() =>
        this.fail('Could not load this part of the site. Check the connection and reload.'),
      );
    }
    return this.opened;
  }

  private fail(problem: string): void {
    [this.storedRuns, this.storedDatasets, this.designs, this.storedDeleted] = [[], [], [], []];
    this.problem = problem;
  }

  private watch({ database, liveQuery, ...storage }: Storage): void {
    const error = (cause: unknown): void =>
      this.fail(
        `This browser refuses to store runs (${messageOf(cause)}). Allow site data, or leave the private window.`,
      );
    database.on('versionchange', ({ newVersion }) => {
      this.problem = `Another tab has ${newVersion ? 'moved to a newer Inkblot' : 'wiped what was stored'}. Reload this one before you go on.`;
    });
    // A live query keeps silent about a database that will not open.
    database.open().catch(error);
    liveQuery(storage.newestRuns).subscribe((all) => (this.storedRuns = all), error);
    liveQuery(storage.newestDatasets).subscribe((all) => (this.storedDatasets = all), error);
    liveQuery(storage.newestDesigns).subscribe((all) => (this.designs = all), error);
    liveQuery(storage.lockedPlans).subscribe((all) => (this.plans.stored = all), error);
    liveQuery(storage.newestDeleted).subscribe((all) => (this.storedDeleted = all), error);
  }

  /** Whether a reload would forget anything that has not been deleted. */
  get holding(): boolean {
    return this.held.runs.length + this.held.datasets.length > 0;
  }

  async addRun(run: Run): Promise<string> {
    const whole = { run: await this.plans.applyTo(run), log: [], pictures: {} };
    return run.design.confidential ? this.held.addRun(whole) : (await this.open()).addRun(whole);
  }

  /** A new run that begins with all the answers of another, which stays as it is. Gives its id. */
  growRun(id: string, grown: (run: Run) => Run): Promise<string> {
    return this.withRun(id, async ({ load }) => {
      const { addRun, storedEntries } = await this.open();
      const run = { ...grown(await load()), created: new Date().toISOString(), complete: false };
      const held = this.held.run(id);
      return held
        ? this.held.addRun({ run, log: [...held.log], pictures: {} })
        : addRun({ run, log: await storedEntries(id), pictures: {} });
    });
  }

  /** Throws, and does none of the work, if the run is going on in any tab. */
  async withRun<T>(id: string, work: (run: LockedRun) => Promise<T>): Promise<T> {
    const { StoredLog, loadRun, updateRun } = await this.open();
    const held = this.held.run(id);
    const run: LockedRun = held
      ? {
          log: new MemoryLog(held.log),
          load: async () => this.held.run(id)!.run,
          update: async (change) => this.held.updateRun(id, change),
        }
      : {
          log: new StoredLog(id),
          load: () => loadRun(id),
          update: (change) => updateRun(id, change),
        };
    return withRunsLocked([id], () => {
      this.locked.set(id, run);
      return work(run).finally(() => this.locked.delete(id));
    });
  }

  /** The tab that conducts a run has its lock already, so it may rename it meanwhile. */
  renameRun(id: string, name: string): Promise<void> {
    return this.locked.get(id)?.update({ name }) ?? this.withRun(id, (run) => run.update({ name }));
  }

  runAddress(id: string): RunAddress {
    return this.held.run(id) ?? { id };
  }

  async addDataset(whole: WholeDataset): Promise<void> {
    if (whole.dataset.confidential) this.held.addDataset(whole);
    else await (await this.open()).addDataset(whole);
  }

  datasetAddress(id: string): DatasetAddress {
    return this.held.dataset(id) ?? { id };
  }

  /** It can be brought back. */
  async delete({ kind, record: { id } }: Deletable): Promise<void> {
    const { moveToDeleted } = await this.open();
    await withRunsLocked(kind === 'run' ? [id] : [], async () =>
      this.held.has(id) ? this.held.delete(id) : moveToDeleted(kind, id),
    );
    this.lastDeleted = id;
  }

  async bringBack(id: string): Promise<void> {
    if (this.held.has(id)) this.held.bringBack(id);
    else await (await this.open()).bringBack(id);
  }

  /** What has been deleted, for good. */
  async erase(id: string): Promise<void> {
    if (this.held.has(id)) this.held.erase(id);
    else await (await this.open()).erase(id);
  }
}
