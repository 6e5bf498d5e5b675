import type { Identity } from '../src/models/model';
import { runProtocol, type Work } from '../src/runs/run-protocol';
import { MemoryLog } from '../src/runs/log';
import { type Entry, SUBJECT } from '../src/runs/record';
import type { BuiltModel } from './built-engine';

/** For a model's worker. It counts at the WebGPU API, so whatever the runtime moves by itself counts too. */
export const COUNTING = `{
  self.traffic = { up: 0, down: 0, dispatches: 0, submissions: 0 };
  const count = ({ prototype }, name, note) => {
    const method = prototype[name];
    prototype[name] = function (...values) {
      const result = method.apply(this, values);
      note.call(this, values, result);
      return result;
    };
  };
  count(GPUQueue, 'writeBuffer', ([, , data, from = 0, size]) => {
    const unit = data.BYTES_PER_ELEMENT ?? 1;
    traffic.up += size === undefined ? data.byteLength - from * unit : size * unit;
  });
  count(GPUBuffer, 'getMappedRange', function (_, range) {
    traffic[this.usage & GPUBufferUsage.MAP_READ ? 'down' : 'up'] += range.byteLength;
  });
  count(GPUComputePassEncoder, 'dispatchWorkgroups', () => traffic.dispatches++);
  count(GPUQueue, 'submit', () => traffic.submissions++);
}`;

export type Traffic = Record<
  'passes' | 'tokens' | 'up' | 'down' | 'dispatches' | 'submissions',
  number
>;

/** Since the worker began. It must have been opened with `COUNTING`. */
export async function trafficSoFar(model: BuiltModel): Promise<Traffic> {
  const { passes, tokens } = await model.usage();
  return { ...(await model.inWorker<Traffic>('traffic')), passes, tokens };
}

/** What a protocol adds, asked through the page's own scheduler. */
export async function trafficOf(
  model: BuiltModel,
  identity: Identity,
  protocol: Work['protocol'],
): Promise<Traffic & { log: Entry[] }> {
  const [before, log] = [await trafficSoFar(model), new MemoryLog()];
  await runProtocol({
    protocol,
    log,
    cast: { [SUBJECT]: identity },
    models: async () => model,
    picture: () => Promise.reject(new Error('This work has no picture.')),
  });
  const added = Object.entries(await trafficSoFar(model)).map(([name, total]) => [
    name,
    total - before[name as keyof Traffic],
  ]);
  return { ...(Object.fromEntries(added) as Traffic), log: await log.entries() };
}
