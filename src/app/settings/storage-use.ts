import { CacheStore } from '../../models/files/file-store';
import { database } from '../../storage/database';
import { machine } from '../machine.svelte';
import { forgetRequests } from '../../offline/ledger';
import { guard } from '../guard.svelte';

export interface StorageUse {
  /** In bytes, as the browser reckons them. */
  used?: number;
  quota?: number;
  persistent: boolean;
  models: { id: string; size: number }[];
  site: number;
  replies: number;
}

async function sizeOf(cacheName: string): Promise<number> {
  if (!('caches' in self) || !(await caches.has(cacheName))) return 0;
  const cache = await caches.open(cacheName);
  let size = 0;
  // A blob's size is known without reading it.
  for (const request of await cache.keys())
    size += (await (await cache.match(request))?.blob())?.size ?? 0;
  return size;
}

export async function storageUse(): Promise<StorageUse> {
  const { usage, quota } = (await navigator.storage?.estimate()) ?? {};
  const ids = await machine.storedModels();
  return {
    used: usage,
    quota,
    persistent: (await navigator.storage?.persisted()) ?? false,
    models: await Promise.all(
      ids.map(async (id) => ({ id, size: await sizeOf(new CacheStore(id).name) })),
    ),
    site: await sizeOf('inkblot-site'),
    replies: await database.entries.count(),
  };
}

/** All that Inkblot keeps, and nothing of another site on the same host. */
export async function wipe(): Promise<void> {
  if (guard.sealed) await guard.seal(false);
  await database.delete();
  for (const store of [localStorage, sessionStorage])
    for (const key of Object.keys(store)) if (key.startsWith('inkblot:')) store.removeItem(key);
  if (await guard.start()) await (await navigator.serviceWorker.ready).unregister();
  for (const name of 'caches' in self ? await caches.keys() : [])
    if (/^(inkblot-|webllm\/)/.test(name)) await caches.delete(name);
  await forgetRequests();
}
