import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ModelProvider } from '../models/loading/request';
import type { Identity, Picture, Question, Reply } from '../models/model';
import { inheritedRefusal } from '../models/refusal';
import type { Ask } from './ask';
import type { Log } from './log';
import { type Address, canonical, type Entry, placeOf } from './record';
import { type Job, Scheduler } from './scheduler';

export interface Work {
  protocol(ask: Ask): Promise<void>;
  /** The model in each role. */
  cast: Record<string, Identity>;
  log: Log;
  models: ModelProvider;
  picture(id: string): Promise<Picture>;
  /** Pauses the run once the batch in hand is stored. */
  signal?: AbortSignal;
  /** After each batch: how many of the protocol's questions have their reply. */
  onProgress?(answered: number): void;
}

type Outcome = Pick<Entry, 'reply' | 'backend' | 'seconds'>;

/** A question as asked at one address. */
interface Asking extends Omit<Entry, keyof Outcome> {
  resolve(reply: Reply): void;
}

function keyOf(question: Question, identity: Identity): string {
  return bytesToHex(digestOf(canonical([question, identity])));
}

/** Stands for a place in a tenth of its memory. */
function tagOf(role: string, address: Address): string {
  return String.fromCharCode(...digestOf(placeOf(role, address)));
}

function digestOf(text: string): Uint8Array {
  return sha256(utf8ToBytes(text)).subarray(0, 16);
}

/**
 * Runs a protocol until it ends or is paused. To resume is to run it again: what the log holds
 * is answered from there. A protocol awaits nothing but `ask`.
 */
export async function runProtocol(work: Work): Promise<'complete' | 'paused'> {
  const byKey = new Map<string, Outcome>();
  const byPlace = new Map<string, { key: string; reply: Reply | Promise<Reply> }>();
  for (const entry of await work.log.entries()) {
    byKey.set(entry.key, entry);
    byPlace.set(tagOf(entry.role, entry.address), entry);
  }
  const scheduler = new Scheduler<Job & { key: string }>(work.models, work.picture);
  const waiting = new Map<string, Asking[]>();
  let ready: Asking[] = [];
  let answered = 0;

  const enqueue = (asking: Asking, identity: Identity): void => {
    const { key, question } = asking;
    const refusal = inheritedRefusal(question);
    if (refusal) byKey.set(key, { reply: refusal, backend: 'endpoint' });
    if (byKey.has(key)) return void ready.push(asking);
    if (waiting.has(key)) return void waiting.get(key)!.push(asking);
    waiting.set(key, [asking]);
    scheduler.add({ key, identity, question });
  };

  const ask = async (role: string, address: Address, question: Question): Promise<Reply> => {
    const identity = work.cast[role];
    if (!identity) throw new Error(`This run has no model in the role "${role}".`);
    const [place, key] = [tagOf(role, address), keyOf(question, identity)];
    if (!byPlace.has(place)) {
      const reply = new Promise<Reply>((resolve) =>
        enqueue({ key, role, address, question, resolve }, identity),
      );
      byPlace.set(place, { key, reply });
    }
    const asked = byPlace.get(place)!;
    if (asked.key !== key)
      throw new Error(`The log holds another question at ${placeOf(role, address)}.`);
    const reply = await asked.reply;
    if (asked.reply !== reply) asked.reply = reply;
    answered++;
    return reply;
  };

  let ended = false;
  const wanting: (() => void)[] = [];
  const room = (): Promise<void> => new Promise((resolve) => wanting.push(resolve));
  const protocol = work.protocol(Object.assign(ask as Ask, { room }));
  const end = (): boolean => (ended = true);
  protocol.then(end, end);

  for (;;) {
    await everythingPending();
    work.onProgress?.(answered);
    if (ended) return protocol.then(() => 'complete');
    if (work.signal?.aborted) return 'paused';

    if (ready.length === 0) {
      if (scheduler.idle)
        throw new Error('The protocol is waiting for something other than ask().');
      if (wanting.length > 0 && (await scheduler.hasRoom())) {
        for (const resolve of wanting.splice(0)) resolve();
        continue;
      }
      for (const { job, ...outcome } of await scheduler.askNext()) {
        byKey.set(job.key, outcome);
        ready.push(...waiting.get(job.key)!);
        waiting.delete(job.key);
      }
    }
    const batch = ready;
    ready = [];
    const entries = batch.map(({ key, role, address, question }) => {
      const { reply, backend, seconds } = byKey.get(key)!;
      return { key, role, address, question, reply, backend, seconds };
    });
    await work.log.append(entries);
    batch.forEach(({ resolve }, i) => resolve(entries[i]!.reply));
  }
}

/** Lets the protocol ask all that it can. A timer would be slowed to a crawl in a hidden tab. */
export function everythingPending(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
