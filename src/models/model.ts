import * as v from 'valibot';
import { ENGINE_NAMES } from './engines/registry';

const MessageSchema = v.object({
  role: v.picklist(['user', 'assistant']),
  text: v.string(),
  /** Ids of pictures, shown before the text. */
  pictures: v.optional(v.array(v.string())),
});

const PromptSchema = v.object({
  messages: v.pipe(v.array(MessageSchema), v.nonEmpty('A prompt has no message.')),
  /** The opening of the model's reply, written for it. */
  start: v.optional(v.string()),
});

/** The app writes each `before`, and the model fills the blank after it with a few words. */
const FormSchema = v.object({ before: v.array(v.string()), tokensPerBlank: v.number() });

/** The model writes `count` of the options, none twice, and the app writes `between` them. */
const PicksSchema = v.object({
  options: v.array(v.string()),
  count: v.number(),
  between: v.string(),
});

export const QuestionSchema = v.variant('kind', [
  v.object({ kind: v.literal('choose'), prompt: PromptSchema, options: v.array(v.string()) }),
  v.object({
    kind: v.literal('generate'),
    prompt: PromptSchema,
    seed: v.number(),
    temperature: v.number(),
    maxTokens: v.number(),
    form: v.optional(FormSchema),
    picks: v.optional(PicksSchema),
  }),
  v.object({ kind: v.literal('embed'), text: v.string() }),
]);

const Finite = v.pipe(v.number(), v.finite());

/** How many were read and written, where the engine tells. */
const tokens = v.optional(Finite);

/** What a server may have done to a reply. */
const marks = {
  /** The words of the content filter that refused the prompt. The reply then holds no answer. */
  refused: v.optional(v.string()),
  /** Set if it was drawn under truncated or penalised sampling, which the user allowed. */
  distorted: v.optional(v.boolean()),
};

export const ReplySchema = v.variant('kind', [
  v.object({
    kind: v.literal('choose'),
    probabilities: v.array(Finite),
    leftOver: Finite,
    tokens,
    /** Where a server did not list every option: each one's probability or null, and the most that the nulls can hold. */
    listed: v.optional(v.object({ probabilities: v.array(v.nullable(Finite)), unknown: Finite })),
    /** Set if the probabilities are not exact, but shares of `n` sampled replies: each text, and how often it came. */
    sampled: v.optional(v.object({ n: Finite, texts: v.array(v.tuple([v.string(), Finite])) })),
    ...marks,
  }),
  v.object({
    kind: v.literal('generate'),
    text: v.string(),
    cutOff: v.boolean(),
    /** What filled a form's blanks, or the options that were picked. */
    blanks: v.optional(v.array(v.string())),
    tokens,
    ...marks,
  }),
  v.object({ kind: v.literal('embed'), vector: v.array(Finite) }),
]);

/** The first is the default. */
export const QUANTISATIONS = ['8-bit', '4-bit', 'full'] as const;

export const IdentitySchema = v.object({
  id: v.string(),
  revision: v.string(),
  /** A server does not tell its model's. */
  quantisation: v.picklist([...QUANTISATIONS, 'unknown']),
  engine: v.picklist(ENGINE_NAMES),
});

export type Message = v.InferOutput<typeof MessageSchema>;
export type Prompt = v.InferOutput<typeof PromptSchema>;
export type Form = v.InferOutput<typeof FormSchema>;
export type Picks = v.InferOutput<typeof PicksSchema>;
export type Question = v.InferOutput<typeof QuestionSchema>;
export type Reply = v.InferOutput<typeof ReplySchema>;
export type Kind = Question['kind'];
export type QuestionOf<K extends Kind> = Extract<Question, { kind: K }>;
export type ReplyOf<K extends Kind> = Extract<Reply, { kind: K }>;
export type Identity = v.InferOutput<typeof IdentitySchema>;
export type Quantisation = Exclude<Identity['quantisation'], 'unknown'>;

/** Three bytes a pixel, row by row. */
export interface Picture {
  width: number;
  height: number;
  rgb: Uint8Array;
}

export type PicturesById = Record<string, Picture>;

/** In forward passes alone. */
export interface Usage {
  seconds: number;
  tokens: number;
  passes: number;
}

export interface Measured {
  tokens: number[];
  context: number;
}

export interface Model {
  /** One reply a question, in order. Neighbours that share a prefix share its computation. */
  answer(questions: Question[], pictures: PicturesById): Promise<Reply[]>;
  /** How many tokens each prompt is, and how many the model holds. */
  measure?(prompts: Prompt[]): Promise<Measured>;
  /** Frees the runtime's memory. A worker is ended instead. */
  release?(): Promise<unknown>;
  /** What the chat template wraps around a prompt. Empty for a model that takes no prompts. */
  readonly frame: string;
  /** Set by a model that answers unrelated questions side by side: how many it wants at a time. */
  readonly width?: number;
  /** Set if it computes in 16-bit floats. */
  readonly half?: boolean;
}

export function sameIdentity(a: Identity, b: Identity): boolean {
  return identityKey(a) === identityKey(b);
}

export function identityKey({ id, revision, quantisation, engine }: Identity): string {
  return `${id}@${revision}/${quantisation}/${engine}`;
}

/** The name shown to people, such as "SmolLM2-360M-Instruct (8-bit)". */
export function modelName({ id, quantisation }: Identity): string {
  if (quantisation === 'unknown') return `${id} (on a server)`;
  const precision = quantisation === 'full' ? 'full precision' : quantisation;
  return `${id.slice(id.indexOf('/') + 1)} (${precision})`;
}

/** The pictures that these questions show. */
export async function picturesShown(
  questions: Question[],
  load: (id: string) => Promise<Picture>,
): Promise<PicturesById> {
  const ids = [...new Set(questions.flatMap(picturesIn))];
  return Object.fromEntries(
    await Promise.all(ids.map(async (id) => [id, await load(id)] as const)),
  );
}

export function picturesIn(question: Question): string[] {
  if (question.kind === 'embed') return [];
  return question.prompt.messages.flatMap((message) => message.pictures ?? []);
}
