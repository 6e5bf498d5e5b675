import { type Remote, wrap } from 'comlink';
import type { Gallery } from '../ui/gallery';
import type { Archivist } from './archivist';
import type { Darkroom } from './darkroom';
import endpointScript from '../../workers/endpoint.ts?worker&url';
import modelScript from '../../workers/model.ts?worker&url';
import scoutScript from '../../workers/scout.ts?worker&url';
import { reaching } from '../offline/policy';

/** A worker that starts at its first call, and whose calls fail rather than hang if it breaks. */
export class Background<T> {
  private running:
    | { worker: Worker; remote: Remote<T>; broken: Promise<never>; fail(error: Error): void }
    | undefined;

  constructor(private readonly spawn: () => Worker) {}

  call<R>(action: (remote: Remote<T>) => Promise<R>): Promise<R> {
    if (!this.running) {
      const worker = this.spawn();
      let fail!: (error: Error) => void;
      const broken = new Promise<never>((_, reject) => (fail = reject));
      worker.addEventListener('error', ({ message }) =>
        this.stop(
          new Error(
            `A part of the page stopped (${message ?? 'it could not be loaded'}). Reload to go on.`,
          ),
        ),
      );
      this.running = { worker, remote: wrap<T>(worker), broken, fail };
    }
    return Promise.race([action(this.running.remote), this.running.broken]);
  }

  stop(reason: Error = new DOMException('Stopped.', 'AbortError')): void {
    this.running?.worker.terminate();
    this.running?.fail(reason);
    this.running = undefined;
  }
}

export function newAnalyst(): Background<Archivist> {
  return new Background(
    () => new Worker(new URL('../../workers/analysis.ts', import.meta.url), { type: 'module' }),
  );
}

const SCRIPTS = { model: modelScript, endpoint: endpointScript, scout: scoutScript };

/** The only workers that may reach beyond the site, and each only the hosts that it is given. */
export function workerReaching(name: keyof typeof SCRIPTS, hosts: string[]): Worker {
  return new Worker(reaching(SCRIPTS[name], hosts), { type: 'module', name });
}

/** Reads and writes run files. Unlike a comparison's analyst, it is never stopped midway. */
export const archivist = newAnalyst();

export const darkroom = new Background<Darkroom>(
  () => new Worker(new URL('../../workers/pictures.ts', import.meta.url), { type: 'module' }),
);

const urls = new Map<string, Promise<string>>();

export const gallery: Gallery = {
  url(id) {
    if (!urls.has(id)) {
      const url = darkroom.call((room) => room.png(id)).then(URL.createObjectURL);
      url.catch(() => urls.delete(id));
      urls.set(id, url);
    }
    return urls.get(id)!;
  },
  add: (file) => darkroom.call((room) => room.add(file)),
};
