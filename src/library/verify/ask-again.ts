import type { LocalModels, Platform } from '../../hosts/memory-host';
import type { RunOptions } from '../../hosts/options';
import { servedIdentity } from '../../models/engines/endpoint/settings';
import { OWN } from '../../models/loading/model-hosts';
import { type Identity, modelName, picturesShown, type Reply } from '../../models/model';
import { wasFiltered } from '../../models/refusal';
import type { Entry } from '../../runs/record';
import type { ComparedRun } from '../../share/compared';
import { seededRandom, shuffled } from '../../stats/random';
import { count } from '../../ui/format';
import { addressInWords } from './runs';

export interface AskingAgain extends Pick<
  RunOptions,
  'model' | 'endpoint' | 'models' | 'token' | 'onLoading' | 'onWarning'
> {
  /** How many questions of each run. */
  sample?: number;
  seed?: number;
}

const USUAL_SAMPLE = 40;
const BATCH = 8;

/** How far a probability may move in 32-bit floats, and in 16-bit ones or on a server. */
const [CLOSE, LOOSE] = [0.005, 0.05];

/** On other hardware, rounding may tip a sampled token. This share of sampled replies may then differ. */
const TIPPED = 0.2;

/** Asks a seeded sample of each run's questions again, of the model that answered them. */
export async function askAgain(
  platform: Platform,
  runs: ComparedRun[],
  { sample = USUAL_SAMPLE, seed = 1, ...options }: AskingAgain,
): Promise<{ problems: string[]; notes: string[] }> {
  const outcome = { problems: [] as string[], notes: [] as string[] };
  const models = platform.models(options);
  try {
    const named = options.endpoint
      ? servedIdentity(options.model!)
      : await models.identify(options.model!);
    const cast = runs.flatMap((own) =>
      Object.entries(own.run.manifest.models).map(([role, identity]) => ({ own, role, identity })),
    );
    const matching = cast.filter(({ identity }) => isSameModel(identity, named));
    if (matching.length === 0)
      throw new Error(
        `No run here was answered by ${modelName(named)}. Their models are: ${[...new Set(cast.map(({ identity }) => modelName(identity)))].join(', ')}.`,
      );
    for (const { own, role, identity } of matching) {
      const entries = own.log.filter((entry) => entry.role === role && !wasFiltered(entry.reply));
      const drawn = shuffled(entries, seededRandom(seed, 'verify')).slice(0, sample);
      const asked = { ...identity, id: named.id };
      const again = await repliesTo(platform, models, options, own, asked, drawn);
      const half = own.run.manifest.halfPrecision?.includes(role) ?? false;
      const { wrong, tipped } = judgedAgainst(drawn, again, half);
      outcome.problems.push(...wrong.map((one) => `${own.name}: ${one}`));
      outcome.notes.push(
        `${own.name}: ${count(drawn.length, 'question')} of ${entries.length.toLocaleString('en')} were asked again with seed ${seed}, and ${drawn.length - wrong.length - tipped.length} got the same reply.`,
        ...tipped.map((one) => `${own.name}: ${one} That can happen on other hardware.`),
      );
    }
    for (const { name } of runs.filter((own) => !matching.some((one) => one.own === own)))
      outcome.notes.push(`${name} is of another model, and was not asked again.`);
    return outcome;
  } finally {
    await models.close();
  }
}

/** A folder is known by its content, whatever it is called. Any other model is fetched at the run's revision. */
function isSameModel(recorded: Identity, named: Identity): boolean {
  if ((recorded.engine === 'endpoint') !== (named.engine === 'endpoint')) return false;
  return recorded.id.startsWith(OWN)
    ? recorded.revision === named.revision
    : recorded.id === named.id;
}

interface Again {
  replies: Reply[];
  backend: string;
}

async function repliesTo(
  platform: Platform,
  models: LocalModels,
  options: RunOptions,
  { run, pictures }: ComparedRun,
  identity: Identity,
  entries: Entry[],
): Promise<Again> {
  const host = platform.host({ run: { ...run }, log: [], pictures }, models, options);
  const model = await host.model(identity);
  try {
    const replies: Reply[] = [];
    for (let from = 0; from < entries.length; from += BATCH) {
      const questions = entries.slice(from, from + BATCH).map(({ question }) => question);
      const shown = await picturesShown(questions, (id) => host.picture(id));
      replies.push(...(await model.answer(questions, shown)));
    }
    return { replies, backend: model.backend };
  } finally {
    model.hangUp?.();
    await host.close();
  }
}

function judgedAgainst(
  entries: Entry[],
  { replies, backend }: Again,
  half: boolean,
): { wrong: string[]; tipped: string[] } {
  const served = backend === 'endpoint';
  const [wrong, tipped] = [[] as string[], [] as string[]];
  for (const [i, entry] of entries.entries()) {
    const [before, now] = [entry.reply, replies[i]!];
    if (agree(before, now, half || served ? LOOSE : CLOSE)) continue;
    const excused = isSampled(before) && (served || entry.backend !== backend);
    (excused ? tipped : wrong).push(
      `Asked again, ${addressInWords(entry.address)} gives ${inWords(now)}, and the log has ${inWords(before)}.`,
    );
  }
  const written = entries.filter(({ reply }) => isSampled(reply)).length;
  return tipped.length > TIPPED * written
    ? { wrong: [...wrong, ...tipped], tipped: [] }
    : { wrong, tipped };
}

function isSampled(reply: Reply): boolean {
  return reply.kind === 'generate' || (reply.kind === 'choose' && reply.sampled !== undefined);
}

function numbersOf(reply: Reply): number[] {
  return reply.kind === 'choose' ? reply.probabilities : reply.kind === 'embed' ? reply.vector : [];
}

function agree(before: Reply, now: Reply, tolerance: number): boolean {
  if (before.kind === 'generate') return now.kind === 'generate' && now.text === before.text;
  const [a, b] = [numbersOf(before), numbersOf(now)];
  return a.length === b.length && a.every((one, i) => Math.abs(one - b[i]!) <= tolerance);
}

function inWords(reply: Reply): string {
  if (reply.kind === 'generate') return JSON.stringify(reply.text);
  const first = numbersOf(reply).slice(0, 12);
  return `[${first.map((number) => number.toFixed(3)).join(', ')}]`;
}
