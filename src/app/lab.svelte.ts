import { findEntry, identityOf } from '../models/catalogue';
import { messageOf } from '../models/failure';
import type { LoadedModel, LoadProgress } from '../models/loading';
import { type Identity, modelName } from '../models/model';
import { ModelPool } from '../models/model-pool';
import { WorkerModel } from '../models/worker/worker-model';
import { conduct } from '../runs/conduct';
import { type Run, SUBJECT } from '../runs/run';

import { findStudy } from '../studies/list';
import { type Trouble, troubleOf } from './advice';
import { reloadIsolated } from './isolation';
import { machine } from './machine.svelte';
import { shelf } from './shelf.svelte';
import { Stopwatch } from './stopwatch';
import { darkroom, newModelWorker } from './workers';

export type Activity =
  | { is: 'idle' }
  | { is: 'loading'; model: Identity; progress: LoadProgress }
  | { is: 'asking' }
  | { is: 'failed'; trouble: Trouble };

/** The one run that this tab is conducting. It goes on while the user looks at other pages. */
class Lab {
  runId: string | undefined = $state();
  activity: Activity = $state.raw({ is: 'idle' });
  progress: { answered: number; total: number; secondsLeft?: number } = $state.raw({
    answered: 0,
    total: 0,
  });
  notices: string[] = $state.raw([]);
  private pool: ModelPool | undefined;
  private poolSettings: unknown;
  private stop = new AbortController();

  get busy(): boolean {
    return this.activity.is === 'loading' || this.activity.is === 'asking';
  }

  async resume(id: string): Promise<void> {
    if (this.busy) return;
    if (id !== this.runId) this.notices = [];
    this.runId = id;
    this.activity = { is: 'asking' };
    this.progress = { answered: 0, total: 0 };
    this.stop = new AbortController();
    try {
      if (!shelf.holding && (await reloadIsolated(id))) return;
      if (!crossOriginIsolated)
        this.notice(
          shelf.holding
            ? 'The processor uses one thread only. More need a reload, which would forget the confidential data: next time, start any run before you import it.'
            : 'This page could not be isolated, so the processor uses one thread only.',
        );
      void navigator.storage?.persist?.();
      await alone(id, () => this.conduct(id));
      this.activity = { is: 'idle' };
    } catch (error) {
      this.activity = this.stop.signal.aborted
        ? { is: 'idle' }
        : { is: 'failed', trouble: troubleOf(error) };
    }
  }

  /** At once. Only the batch in hand is asked again, or a download's last piece fetched again. */
  pause(): void {
    this.stop.abort();
    this.release();
  }

  /** Frees the models' memory. */
  release(): void {
    this.pool?.close();
    this.pool = undefined;
  }

  private async conduct(id: string): Promise<void> {
    const pool = await this.openPool();
    const run = await this.withWorkingSubject(await shelf.loadRun(id), pool);
    const study = findStudy(run.design.study)!;
    const stopwatch = new Stopwatch();
    await conduct(study, run, {
      log: shelf.logOf(id),
      models: (identity) => stopwatch.excluding(() => this.load(pool, identity)),
      picture: (picture) => darkroom.call((room) => room.picture(picture)),
      update: (change) => shelf.updateRun(id, change),
      signal: this.stop.signal,
      onProgress: (answered, total) => {
        const pace = stopwatch.pace(answered);
        this.progress = { answered, total, secondsLeft: pace && pace * (total - answered) };
        if (pace && !study.needs(run.design).noSubject)
          machine.notePace(study.id, run.manifest.models[SUBJECT]!, pace);
      },
    });
  }

  private async load(pool: ModelPool, identity: Identity): Promise<LoadedModel> {
    const model = await pool.get(identity);
    machine.noteFetched(identity);
    return model;
  }

  /** A model with a stand-in gives way to it if it will not load, as long as it has answered nothing. */
  private async withWorkingSubject(run: Run, pool: ModelPool): Promise<Run> {
    const subject = run.manifest.models[SUBJECT]!;
    const fallback = findEntry(findEntry(subject.id)?.fallback ?? '');
    if (!fallback || run.manifest.frames[SUBJECT] !== undefined) return run;
    try {
      await pool.get(subject);
      return run;
    } catch (error) {
      if (this.stop.signal.aborted) throw error;
      const standIn = identityOf(fallback);
      this.notice(
        `${messageOf(error)} The run uses ${modelName(standIn)} on Transformers.js instead.`,
      );
      const manifest = { ...run.manifest, models: { ...run.manifest.models, [SUBJECT]: standIn } };
      await shelf.updateRun(run.id, { manifest, name: modelName(standIn) });
      return shelf.loadRun(run.id);
    }
  }

  private async openPool(): Promise<ModelPool> {
    const device = await machine.checked;
    this.stop.signal.throwIfAborted();
    if (this.poolSettings !== machine.settings) this.release();
    this.poolSettings = machine.settings;
    return (this.pool ??= new ModelPool({
      device,
      backend: machine.settings.backend,
      hosts: machine.hosts,
      spawn: (request) => new WorkerModel(newModelWorker(), request),
      onProgress: (model, progress) => {
        this.activity = progress ? { is: 'loading', model, progress } : { is: 'asking' };
      },
      onNotice: (message) => this.notice(message),
    }));
  }

  private notice(message: string): void {
    if (!this.notices.includes(message)) this.notices = [...this.notices, message];
  }
}

/** The lock keeps a second tab off the run, and keeps the browser from freezing this one. */
async function alone(runId: string, work: () => Promise<void>): Promise<void> {
  if (!navigator.locks) return work();
  await navigator.locks.request(`inkblot-run-${runId}`, { ifAvailable: true }, (lock) => {
    if (!lock) throw new Error('This run is going on in another tab. Pause it there first.');
    return work();
  });
}

export const lab = new Lab();
