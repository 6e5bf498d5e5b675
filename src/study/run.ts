import type { LoadedModel, ModelProvider } from '../models/loading/request';
import { modelName, type Reply, sameIdentity } from '../models/model';
import { type Ask, except } from '../runs/ask';
import { runProtocol } from '../runs/run-protocol';
import { checkContext } from '../runs/context';
import { rehearse } from '../runs/effort';
import type { Host } from '../runs/host';
import { inPartOf } from '../runs/parts';
import { judgeRoles, placeOf, type Run } from '../runs/record';
import { type Requests, requestsOn } from '../runs/requests';
import { checkDesign } from './design';
import { barredFromServer } from './new-run';
import { withServer } from './server-record';
import type { Study } from './study';
import { asCoded } from './replies/unread';

export interface Watching {
  /** Pauses the run once the batch in hand is stored. */
  signal?: AbortSignal;
  onProgress?(answered: number, total: number): void;
  /** Before a server is asked anything but the probe: roughly what the whole run takes there. */
  onEstimate?(requests: Requests): void;
}

/** Starts or resumes a run, for the page, the command and the library alike. */
export async function run(
  study: Study,
  record: Run,
  host: Host,
  watching: Watching = {},
): Promise<'complete' | 'paused'> {
  const { signal } = watching;
  const opened = new Set<LoadedModel>();
  const hangUp = (): void => opened.forEach((model) => model.hangUp?.());
  signal?.addEventListener('abort', hangUp);
  try {
    return await conduct(study, record, host, watching, opened);
  } catch (error) {
    if (signal?.aborted && (error as Error).name === 'AbortError') return 'paused';
    throw error;
  } finally {
    signal?.removeEventListener('abort', hangUp);
    hangUp();
  }
}

/** It adds each model on a server to `opened`. */
async function conduct(
  study: Study,
  record: Run,
  host: Host,
  { signal, onProgress, onEstimate }: Watching,
  opened: Set<LoadedModel>,
): Promise<'complete' | 'paused'> {
  let { manifest } = record;
  const roles = Object.keys(manifest.models);
  const judges = judgeRoles(roles).length;
  const { design, problems } = checkDesign(study, record.design, judges);
  if (problems) throw new Error(problems.join(' '));

  const barred = barredFromServer(design, Object.values(manifest.models));
  if (barred) throw new Error(barred);

  let skipped = 0;
  const skipping = (ask: Ask): Ask =>
    except(ask, (_, question) =>
      host.unembedded && question.kind === 'embed'
        ? (skipped++, { kind: 'embed', vector: [] })
        : undefined,
    );
  const coded = (ask: Ask): Ask => {
    const own = async (...[role, address, question]: Parameters<Ask>): Promise<Reply> =>
      asCoded(await ask(role, address, question), record.codings?.[placeOf(role, address)]);
    return record.codings ? Object.assign(own as Ask, { room: ask.room }) : ask;
  };
  const models: ModelProvider = async (identity) => {
    const model = await host.model(identity);
    const role = roles.find((name) => sameIdentity(manifest.models[name]!, identity))!;
    if (model.abilities && !opened.has(model)) {
      opened.add(model);
      signal?.throwIfAborted();
      manifest = withServer(manifest, role, model.abilities);
      await host.update({ manifest });
      if (onEstimate) {
        const part = inPartOf(record);
        const { tallies } = await rehearse((ask) => study.protocol(design, ask, roles, part));
        onEstimate(requestsOn(model.abilities, tallies[role] ? [tallies[role]] : []));
      }
    }
    const earlier = manifest.frames[role];
    // A server's template is not known, and the probe stands for it.
    if (earlier !== undefined && earlier !== model.frame && identity.engine !== 'endpoint')
      throw new Error(
        `${modelName(identity)} was given another chat template when this run began, so the run cannot go on. Its answers so far are kept. Start a new run.`,
      );
    if (model.frame && earlier === undefined) {
      manifest = { ...manifest, frames: { ...manifest.frames, [role]: model.frame } };
      await host.update({ manifest });
    }
    const { halfPrecision = [] } = manifest;
    if (model.half && !halfPrecision.includes(role)) {
      manifest = { ...manifest, halfPrecision: [...halfPrecision, role] };
      await host.update({ manifest });
    }
    return model;
  };
  await checkContext(study.demands?.(design) ?? [], manifest.models, models);
  // Parts are not quite equal, and each asks the control.
  const total = Math.ceil(study.size(design, judges) / (manifest.part?.of ?? 1));
  const outcome = await runProtocol({
    log: host.log,
    picture: (id) => host.picture(id),
    signal,
    protocol: (ask) => study.protocol(design, coded(skipping(ask)), roles, inPartOf(record)),
    cast: manifest.models,
    models,
    onProgress: (answered) => onProgress?.(answered + skipped, Math.max(answered + skipped, total)),
  });
  if (outcome === 'paused') return outcome;
  const { unembedded: lacked, ...whole } = manifest;
  if (skipped > 0) await host.update({ manifest: { ...whole, unembedded: true } });
  else await host.update({ complete: true, ...(lacked && { manifest: whole }) });
  return outcome;
}
