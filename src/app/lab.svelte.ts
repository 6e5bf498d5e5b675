import { findEntry, identityOf } from '../models/catalogue';
import { messageOf } from '../models/failure';
import type { LoadProgress, ModelProvider } from '../models/loading';
import { type Identity, modelName } from '../models/model';
import { conduct } from '../runs/conduct';
import { type Run, SUBJECT } from '../runs/run';

import { type Trouble, troubleOf } from './advice';
import { reloadIsolated } from './isolation';
import { machine } from './machine.svelte';
import { shelf } from './shelf.svelte';
import { Stopwatch } from './stopwatch';
import { darkroom } from './workers';
import { loadView } from '../studies/views';
import { Engines } from './engines';
import { guard } from './guard.svelte';
import { server } from './server.svelte';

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
  private readonly engines = new Engines({
    onProgress: (model, progress) => {
      if (this.busy)
        this.activity = progress ? { is: 'loading', model, progress } : { is: 'asking' };
    },
    onNotice: (message) => this.notice(message),
  });
  private stop = new AbortController();

  get busy(): boolean {
    return this.activity.is === 'loading' || this.activity.is === 'asking';
  }

  /** One run after another, until one fails or is paused. */
  async resume(...ids: string[]): Promise<void> {
    if (this.busy) return;
    if (ids[0] !== this.runId) this.notices = [];
    this.runId = ids[0];
    this.activity = { is: 'asking' };
    this.progress = { answered: 0, total: 0 };
    this.stop = new AbortController();
    this.engines.takeSettings();
    try {
      if (await this.secure(ids)) return;
      void navigator.storage?.persist?.();
      for (const id of ids) {
        this.stop.signal.throwIfAborted();
        [this.runId, this.progress] = [id, { answered: 0, total: 0 }];
        await alone(id, () => this.conduct(id));
      }
      this.activity = { is: 'idle' };
    } catch (error) {
      if (guard.sealed && !this.stop.signal.aborted)
        this.notice('The network is sealed, so nothing can be fetched. Open it under Privacy.');
      this.activity = this.stop.signal.aborted
        ? { is: 'idle' }
        : { is: 'failed', trouble: troubleOf(error) };
    }
  }

  /** Has the lab to itself for work with models that is no run, such as fetching or timing them. */
  async occupy(work: (models: ModelProvider, signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.busy) throw new Error('A run is going on. Pause it first.');
    [this.runId, this.activity, this.stop] = [undefined, { is: 'asking' }, new AbortController()];
    const { signal } = this.stop;
    this.release();
    this.engines.takeSettings();
    try {
      await work((model) => this.engines.get(model, signal), signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.activity = { is: 'idle' };
    }
  }

  /** At once. Only the batch in hand is asked again, or a download's last piece fetched again. */
  pause(): void {
    this.stop.abort();
    this.release();
    server.hangUp();
  }

  release(): void {
    this.engines.release();
  }

  /** Puts the page under the service worker, and says whether a reload has begun for that. */
  private async secure(ids: string[]): Promise<boolean> {
    const guarded = await guard.start();
    // A reload would forget confidential data, or a server's key.
    const forgetful = shelf.holding || server.current !== undefined;
    if (guarded && !forgetful && reloadIsolated(ids)) return true;
    if (guarded) guard.keep(['rest']).catch(() => undefined);
    else
      this.notice(
        'This browser allows the site no service worker, so the protection described under Privacy is off.',
      );
    if (!crossOriginIsolated && !server.current)
      this.notice(
        shelf.holding
          ? 'The processor uses one thread only. More need a reload, which would forget the confidential data: next time, reload the page before you import it.'
          : 'This page could not be isolated, so the processor uses one thread only.',
      );
    return false;
  }

  private async conduct(id: string): Promise<void> {
    const run = await this.withWorkingSubject(await shelf.loadRun(id));
    const { study } = await loadView(run.design.study);
    const stopwatch = new Stopwatch();
    await conduct(study, run, {
      log: shelf.logOf(id),
      models: (identity) => stopwatch.excluding(() => this.engines.get(identity, this.stop.signal)),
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

  /** A model with a stand-in gives way to it if it will not load, as long as it has answered nothing. */
  private async withWorkingSubject(run: Run): Promise<Run> {
    const subject = run.manifest.models[SUBJECT]!;
    const fallback = findEntry(findEntry(subject.id)?.fallback ?? '');
    if (!fallback || run.manifest.frames[SUBJECT] !== undefined) return run;
    try {
      await this.engines.get(subject, this.stop.signal);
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
