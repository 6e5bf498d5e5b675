import { hostsToReach } from '../models/hosts';
import type { LoadedModel, LoadRequest } from '../models/loading';
import type { Identity } from '../models/model';
import { ModelPool, type PoolOptions } from '../models/model-pool';
import { WorkerModel } from '../models/worker/worker-model';
import { guard } from './guard.svelte';
import { machine } from './machine.svelte';
import { server } from './server.svelte';
import { workerReaching } from './workers';

export function spawnModel(request: LoadRequest): WorkerModel {
  return new WorkerModel(
    workerReaching('model', guard.sealed ? [] : hostsToReach(request, machine.hosts)),
    request,
  );
}

/** Whatever answers this tab's questions. Models stay loaded from one run to the next. */
export class Engines {
  private pool: ModelPool | undefined;
  private poolSettings: unknown;

  constructor(private readonly listeners: Pick<PoolOptions, 'onProgress' | 'onNotice'>) {}

  /** Starts nothing before the service worker has had its chance to set the policy. */
  async get(identity: Identity, signal: AbortSignal): Promise<LoadedModel> {
    const [device] = await Promise.all([machine.checked, guard.start()]);
    signal.throwIfAborted();
    if (identity.engine === 'endpoint') return server.get(identity);
    this.pool ??= new ModelPool({
      device,
      backend: machine.settings.backend,
      hosts: machine.hosts,
      filesOf: (model) => machine.filesOf(model),
      spawn: spawnModel,
      ...this.listeners,
    });
    const model = await this.pool.get(identity);
    machine.noteFetched(identity);
    return model;
  }

  /** Call between runs only: a run keeps the backend and the host that it began with. */
  takeSettings(): void {
    if (this.poolSettings !== machine.settings) this.release();
    this.poolSettings = machine.settings;
  }

  /** Frees the models' memory. */
  release(): void {
    this.pool?.close();
    this.pool = undefined;
  }
}
