import { type Decoder, type Logits, type Move, type Sequence, sharedLength } from './decoder';
import { ModelFailure } from './failure';
import {
  type Measured,
  type Model,
  type Pictures,
  picturesIn,
  type Prompt,
  type Question,
  type QuestionOf,
  type Reply,
  type ReplyOf,
} from './model';
import { PickWriter } from './pick-writer';
import { softmax } from './sampler';
import type { Vocabulary } from './vocabulary';
import { blankTokens, type BlankTokens, FormWriter, FreeWriter, type Writer } from './writers';

/** How a vision model's prompt makes room for a picture. */
export interface PictureSlot {
  /** What the chat template writes for a picture, and the text that replaces it. */
  mark: string;
  expansion: string;
  token: number;
  length: number;
}

/** Dropping finished rows copies the cache, so it waits until this share has finished. */
const DROP_SHARE = 0.2;

/** `choose` and `generate` over any engine's decoder, so that they mean the same on each. */
export class LanguageModel implements Model {
  private blanks: BlankTokens | undefined;

  constructor(
    readonly decoder: Decoder,
    readonly vocabulary: Vocabulary,
    readonly slot?: PictureSlot,
  ) {}

  get frame(): string {
    return this.vocabulary.render({ messages: [{ role: 'user', text: '[prompt]' }] });
  }

  async measure(prompts: Prompt[]): Promise<Measured> {
    const tokens = prompts.map((prompt) => this.tokens(prompt).length);
    return { tokens, context: this.decoder.context };
  }

  async answer(questions: Question[], pictures: Pictures): Promise<Reply[]> {
    const replies: Reply[] = [];
    while (replies.length < questions.length) {
      const question = questions[replies.length]!;
      if (question.kind === 'embed') {
        throw new ModelFailure('unsupported', 'A language model gives no embeddings.');
      } else if (question.kind === 'choose') {
        replies.push(await this.choose(question, pictures));
      } else {
        const batch = repeatsOf(question, questions.slice(replies.length), this.decoder.rows);
        replies.push(...(await this.generate(batch, pictures)));
      }
    }
    return replies;
  }

  /**
   * An option's probability is the product over its tokens. Where one option begins another,
   * as "1" begins "10", the longer one's probability is taken out of the shorter.
   */
  private async choose(
    question: QuestionOf<'choose'>,
    pictures: Pictures,
  ): Promise<ReplyOf<'choose'>> {
    const { prompt, options } = question;
    const wholes = options.map((option) =>
      this.tokens({ ...prompt, start: (prompt.start ?? '') + option }),
    );
    // An option may merge with the prompt's last token, so the stem is what all of them keep.
    const bare = this.tokens(prompt);
    const kept = Math.min(
      ...wholes.map((whole) => Math.min(sharedLength(bare, whole), whole.length - 1)),
    );
    const paths = wholes.map((whole) => whole.slice(kept));
    const room = Math.max(...paths.map((path) => path.length));
    const stem = this.sequence(question, bare.slice(0, kept), pictures, room);

    const products: number[] = [];
    for (let from = 0; from < paths.length; from += this.decoder.rows) {
      products.push(...(await this.score(stem, paths.slice(from, from + this.decoder.rows))));
    }
    const probabilities = exclusive(paths, products);
    const total = probabilities.reduce((sum, share) => sum + share, 0);
    return { kind: 'choose', probabilities, leftOver: Math.max(0, 1 - total), tokens: kept + room };
  }

  private async score(stem: Sequence, paths: number[][]): Promise<number[]> {
    const products = paths.map(() => 1);
    const rowOf = paths.map(() => 0);
    let logits = [await this.decoder.read(stem)];
    for (let depth = 0; ; depth++) {
      const shares = logits.map(softmax);
      const moves: Move[] = [];
      paths.forEach((path, i) => {
        const [row, token] = [rowOf[i]!, path[depth]];
        if (token === undefined) return;
        products[i]! *= shares[row]![token]!;
        if (depth + 1 === path.length) return;
        const twin = moves.findIndex((move) => move.row === row && move.token === token);
        rowOf[i] = twin >= 0 ? twin : moves.push({ row, token }) - 1;
      });
      if (moves.length === 0) return products;
      logits = await this.decoder.step(moves);
    }
  }

  private async generate(batch: QuestionOf<'generate'>[], pictures: Pictures): Promise<Reply[]> {
    const first = batch[0]!;
    const start = (first.prompt.start ?? '') + (first.form?.before[0] ?? '');
    const tokens = this.tokens({ ...first.prompt, start });
    const opening = await this.decoder.read(
      this.sequence(first, tokens, pictures, first.maxTokens),
    );

    const writers = batch.map((question) => this.writer(question, opening.length));
    let rows: { writer?: Writer; row: number; logits: Logits }[] = writers.map((writer) => ({
      writer,
      row: 0,
      logits: opening,
    }));
    const written = new Map<Writer, number>();
    for (let step = 0; ; step++) {
      const all = rows.map(({ writer, row, logits }) => {
        if (writer) written.set(writer, step + 1);
        const token = writer?.next(logits);
        return token === undefined ? { row, token: 0 } : { writer, row, token };
      });
      const live = all.filter((move) => move.writer);
      if (live.length === 0)
        return writers.map((one) => ({
          ...one.reply(),
          tokens: tokens.length + written.get(one)!,
        }));
      const moves = step === 0 || live.length <= all.length * (1 - DROP_SHARE) ? live : all;
      const logits = await this.decoder.step(moves);
      rows = moves.map(({ writer }, row) => ({ writer, row, logits: logits[row]! }));
    }
  }

  private writer(question: QuestionOf<'generate'>, size: number): Writer {
    if (question.picks) return new PickWriter(question, question.picks, this.vocabulary);
    if (!question.form) return new FreeWriter(question, this.vocabulary);
    this.blanks ??= blankTokens(this.vocabulary, size);
    return new FormWriter(question, question.form, this.vocabulary, this.blanks);
  }

  private tokens(prompt: Prompt): number[] {
    const text = this.vocabulary.render(prompt);
    return this.vocabulary.encode(
      this.slot ? text.replaceAll(this.slot.mark, this.slot.expansion) : text,
    );
  }

  /** Places the pictures, and checks that the prompt leaves `room` tokens for the reply. */
  private sequence(
    question: Question,
    tokens: number[],
    pictures: Pictures,
    room: number,
  ): Sequence {
    if (tokens.length + room > this.decoder.context) {
      throw new ModelFailure(
        'too-long',
        `A prompt and its reply need ${tokens.length + room} tokens, and this model holds ${this.decoder.context}.`,
      );
    }
    const ids = picturesIn(question);
    if (!this.slot) {
      if (ids.length === 0) return { tokens };
      throw new ModelFailure('unsupported', 'This model reads text only and cannot see pictures.');
    }
    const { token, length } = this.slot;
    const starts = tokens.flatMap((t, at) => (t === token && tokens[at - 1] !== token ? [at] : []));
    if (starts.length !== ids.length) {
      throw new ModelFailure(
        'unsupported',
        `A prompt contains "${this.slot.mark}", which this model reserves for pictures.`,
      );
    }
    return {
      tokens,
      pictures: ids.map((id, i) => ({ at: starts[i]!, length, id, picture: pictures[id]! })),
    };
  }
}

/** The leading questions that differ from `first` only in seed and temperature. */
function repeatsOf(
  first: QuestionOf<'generate'>,
  questions: Question[],
  most: number,
): QuestionOf<'generate'>[] {
  const shape = (question: QuestionOf<'generate'>): string =>
    JSON.stringify([question.prompt, question.form, question.picks, question.maxTokens]);
  const repeats: QuestionOf<'generate'>[] = [];
  for (const question of questions.slice(0, most)) {
    if (question.kind !== 'generate' || shape(question) !== shape(first)) break;
    repeats.push(question);
  }
  return repeats;
}

function exclusive(paths: number[][], products: number[]): number[] {
  const shares = [...products];
  const longestFirst = [...paths.keys()].sort((a, b) => paths[b]!.length - paths[a]!.length);
  for (const i of longestFirst) {
    paths.forEach((other, j) => {
      const begins = sharedLength(paths[i]!, other) === paths[i]!.length;
      if (begins && other.length > paths[i]!.length) shares[i]! -= shares[j]!;
    });
    shares[i] = Math.max(0, shares[i]!);
  }
  return shares;
}
