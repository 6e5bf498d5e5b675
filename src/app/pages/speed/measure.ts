import type { LoadedModel } from '../../../models/loading/request';
import type { Identity, Reply, Usage } from '../../../models/model';
import { runProtocol } from '../../../runs/run-protocol';
import { MemoryLog } from '../../../runs/log';
import { type Entry, SUBJECT } from '../../../runs/record';
import type { Workload } from './workloads';
import { type Effort, rehearse } from '../../../runs/effort';

export const ROUNDS = 3;

/** The plain loop costs the same for every sample, so each round times one in this many. */
export const THINNING = 10;

export interface Timed extends LoadedModel {
  usage(): Promise<Usage>;
  close(): void;
}

export interface Measurement extends Omit<Workload, 'protocol'> {
  /** Seconds, a round each. */
  ours: number[];
  plain: number[];
  /** The share of our time that was not the model's forward pass, a round each. */
  outside: number[];
  /** How many tokens we computed in a round. */
  tokens: number;
  effort: Effort;
  /** The replies that were set against the plain loop's, and how many of them agreed. */
  compared: number;
  agreed: number;
  log: Entry[];
}

/** In probability. */
const TOLERANCE = 1e-3;

function agree(a: Reply, b: Reply): boolean {
  if (a.kind === 'generate' && b.kind === 'generate')
    return a.text === b.text && a.tokens === b.tokens;
  return (
    a.kind === 'choose' &&
    b.kind === 'choose' &&
    a.probabilities.every((share, i) => Math.abs(share - b.probabilities[i]!) < TOLERANCE)
  );
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function timeOurs(
  model: Timed,
  identity: Identity,
  { protocol, ...workload }: Workload,
  onRound: () => void,
): Promise<Measurement> {
  const result: Measurement = {
    ...workload,
    ours: [],
    plain: [],
    outside: [],
    tokens: 0,
    effort: await rehearse(protocol),
    compared: 0,
    agreed: 0,
    log: [],
  };
  for (let round = 0; round < ROUNDS; round++) {
    // Clears the last round from the cache, and lets the model set up what a form needs.
    const prompt = { messages: [{ role: 'user' as const, text: 'Name a fruit.' }] };
    await model.answer(
      [
        {
          kind: 'generate',
          prompt,
          seed: 0,
          temperature: 0,
          maxTokens: 4,
          form: { before: ['1.'], tokensPerBlank: 2 },
        },
      ],
      {},
    );
    const [log, before] = [new MemoryLog(), await model.usage()];
    const seconds = await timed(() =>
      runProtocol({
        protocol,
        log,
        cast: { [SUBJECT]: identity },
        models: async () => model,
        picture: () => Promise.reject(new Error('No workload has a picture.')),
      }),
    );
    const after = await model.usage();
    result.ours.push(seconds);
    result.outside.push(1 - (after.seconds - before.seconds) / seconds);
    [result.tokens, result.log] = [after.tokens - before.tokens, await log.entries()];
    onRound();
  }
  return result;
}

async function timePlain(model: Timed, result: Measurement, onRound: () => void): Promise<void> {
  const { log } = result;
  const exact = log[0]!.question.kind === 'choose';
  for (let round = 0; round < ROUNDS; round++) {
    // Exact questions share their prefixes, and so stay beside their neighbours.
    const some = log.filter(
      (_, i) => (exact ? Math.floor((ROUNDS * i) / log.length) : i % THINNING) === round,
    );
    let replies: Reply[] = [];
    const seconds = await timed(
      async () =>
        (replies = await model.answer(
          some.map(({ question }) => question),
          {},
        )),
    );
    result.plain.push((seconds * log.length) / some.length);
    result.compared += some.length;
    result.agreed += some.filter(({ reply }, i) => agree(reply, replies[i]!)).length;
    onRound();
  }
}

/** Times each workload on our engine and then on the plain loop, with one of them loaded at a time. */
export async function measure(
  identity: Identity,
  workloads: Workload[],
  open: (plain: boolean) => Promise<Timed>,
  onProgress: (share: number) => void,
): Promise<Measurement[]> {
  let rounds = 0;
  const onRound = (): void => onProgress(++rounds / (2 * ROUNDS * workloads.length));
  const results: Measurement[] = [];
  const ours = await open(false);
  for (const workload of workloads) results.push(await timeOurs(ours, identity, workload, onRound));
  ours.close();

  const plain = await open(true);
  await plain.answer([results.find(({ id }) => id === 'association')!.log[0]!.question], {});
  for (const result of results) await timePlain(plain, result, onRound);
  plain.close();
  // The plain loop has no exact probabilities: it gets the same figure from 20 samples.
  const sampled = results.find(({ id }) => id === 'sampled')!;
  return results.map((result) =>
    result.id === 'exact' ? { ...result, plain: sampled.plain } : result,
  );
}
