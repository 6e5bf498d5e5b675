import * as v from 'valibot';
import { backendsFor, checkDevice, type Device } from '../models/device';
import { CacheStore } from '../models/files/file-store';
import { type Hosts, HUB } from '../models/hosts';
import type { Placement } from '../models/memory';
import { type Identity, identityKey } from '../models/model';
import { Preference } from '../storage/preferences';

const SettingsSchema = v.object({
  backend: v.picklist(['auto', 'webgpu', 'wasm']),
  host: v.pipe(v.string(), v.url()),
});

type Settings = v.InferOutput<typeof SettingsSchema>;

const storedSettings = new Preference<Settings>('settings', SettingsSchema, {
  backend: 'auto',
  host: HUB,
});
const storedPaces = new Preference('paces', v.record(v.string(), v.number()), {});
const storedFetched = new Preference('fetched', v.array(v.string()), []);

/** This device, the user's settings for it, and what has been measured on it. */
class Machine {
  device: Device | undefined = $state.raw();
  settings: Settings = $state.raw(storedSettings.read());
  private paces = $state.raw(storedPaces.read());
  private fetched = $state.raw(storedFetched.read());
  readonly checked: Promise<Device> = checkDevice().then((device) => (this.device = device));

  get hosts(): Hosts {
    return { site: new URL('models/', document.baseURI).href, remote: this.settings.host };
  }

  get placement(): Placement | undefined {
    const { device } = this;
    return (
      device && { backend: backendsFor(device, this.settings.backend)[0]!, memory: device.memory }
    );
  }

  change(settings: Partial<Settings>): void {
    storedSettings.write((this.settings = { ...this.settings, ...settings }));
  }

  /** Seconds a question, once a run of this study on this model has been timed. */
  pace(study: string, model: Identity): number | undefined {
    return this.paces[this.paceKey(study, model)];
  }

  notePace(study: string, model: Identity, seconds: number): void {
    storedPaces.write((this.paces = { ...this.paces, [this.paceKey(study, model)]: seconds }));
  }

  /** Whether the model has loaded here, and so lies in the cache. */
  has(model: Identity): boolean {
    return this.fetched.includes(identityKey(model));
  }

  noteFetched(model: Identity): void {
    if (!this.has(model) && 'caches' in self)
      storedFetched.write((this.fetched = [...this.fetched, identityKey(model)]));
  }

  /** The ids of the models in the cache. Forgets those that the user or the browser has removed. */
  async storedModels(): Promise<string[]> {
    const ids = 'caches' in self ? await CacheStore.modelIds().catch(() => []) : [];
    storedFetched.write(
      (this.fetched = this.fetched.filter((key) => ids.some((id) => key.startsWith(`${id}@`)))),
    );
    return ids;
  }

  private paceKey(study: string, model: Identity): string {
    return `${study} ${identityKey(model)} ${this.placement?.backend}`;
  }
}

export const machine = new Machine();
