import { sharedLength } from '../models/decoding/decoder';
import type { LoadedModel, ModelProvider } from '../models/loading/request';
import {
  type Identity,
  identityKey,
  type Picture,
  picturesShown,
  type Question,
  type Reply,
} from '../models/model';
import { InFlight } from './in-flight';
import { SortedQueue } from './sorted-queue';

export interface Job {
  identity: Identity;
  question: Question;
}

export interface Answered<J> {
  job: J;
  reply: Reply;
  backend: string;
  seconds: number;
}

/** Replies are stored batch by batch, so a batch is also the most that a crash can undo. */
const BATCH = { generate: 20, choose: 8, embed: 32 };
const LARGEST_BATCH = Math.max(...Object.values(BATCH));
const FRESH_LETTERS = 1500;

interface Waiting<J> {
  job: J;
  order: string;
}

/** Orders pending questions so that neighbours share a prefix, and asks them in batches, or a server one by one. */
export class Scheduler<J extends Job> {
  private readonly queues = new Map<string, SortedQueue<Waiting<J>>>();
  private readonly inFlight = new InFlight<J>();
  private current = '';

  constructor(
    private readonly models: ModelProvider,
    private readonly picture: (id: string) => Promise<Picture>,
  ) {}

  get idle(): boolean {
    return this.queues.size === 0 && this.inFlight.idle;
  }

  add(job: J): void {
    const key = job.question.kind === 'embed' ? EMBEDDINGS : identityKey(job.identity);
    const queue = this.queues.get(key) ?? new SortedQueue();
    queue.add({ job, order: orderOf(job.question) });
    this.queues.set(key, queue);
  }

  /** Whether the model that is next would take more questions at once than wait for it. */
  async hasRoom(): Promise<boolean> {
    if (this.queues.size === 0) return true;
    const queue = this.queues.get(this.nextQueue())!;
    const { width = 0 } = await this.models(queue.any!.job.identity);
    return queue.size < width;
  }

  /** A question that gets no reply waits for another turn. */
  async askNext(): Promise<Answered<J>[]> {
    if (this.queues.size === 0) return this.inFlight.take();
    const key = this.nextQueue();
    const model = await this.models(this.queues.get(key)!.any!.job.identity);
    if (model.backend !== 'endpoint') return this.askBatch(model, this.take(key, model.width));

    this.send(model, key);
    return this.inFlight.take();
  }

  /** Each answer makes room for the next question at once, so the server works on while the log is stored. */
  private send(model: LoadedModel, key: string): void {
    if (!this.queues.has(key)) return;
    for (const job of this.take(key, this.inFlight.room(model.width!))) {
      const asking = async (): Promise<Omit<Answered<J>, 'seconds'>> => {
        const [reply] = await model.answer(
          [job.question],
          await picturesShown([job.question], this.picture),
        );
        return { job, reply: reply!, backend: model.backend };
      };
      this.inFlight.add(asking(), () => this.send(model, key));
    }
  }

  private async askBatch(model: LoadedModel, jobs: J[]): Promise<Answered<J>[]> {
    const questions = jobs.map(({ question }) => question);
    const pictures = await picturesShown(questions, this.picture);
    const started = performance.now();
    const replies = await model.answer(questions, pictures).catch((error: Error) => {
      // The model comes back with less appetite, or on the processor.
      if (error.name !== 'gpu-memory') throw error;
    });
    const seconds = Math.round((performance.now() - started) / jobs.length) / 1000;
    return jobs.flatMap((job, i) => {
      const reply = replies?.[i];
      if (reply) return [{ job, reply, backend: model.backend, seconds }];
      if (replies) throw new Error('The model left a question unanswered.');
      this.add(job);
      return [];
    });
  }

  /** Embeddings go first, being cheap. Then it stays with one model, since a swap is a reload. */
  private nextQueue(): string {
    if (this.queues.has(EMBEDDINGS)) return EMBEDDINGS;
    if (!this.queues.has(this.current)) this.current = this.queues.keys().next().value!;
    return this.current;
  }

  private take(key: string, width: number | undefined): J[] {
    const queue = this.queues.get(key)!;
    const batch = width === undefined ? queue.take(LARGEST_BATCH, batchLength) : queue.take(width);
    if (queue.size === 0) this.queues.delete(key);
    return batch.map(({ job }) => job);
  }
}

/** The leading questions of one kind, for as long as they add little new text. */
function batchLength(waiting: Waiting<Job>[]): number {
  const { kind } = waiting[0]!.job.question;
  let [length, fresh] = [1, waiting[0]!.order.length];
  for (; length < Math.min(waiting.length, BATCH[kind]); length++) {
    const [{ order: before }, { job, order }] = [waiting[length - 1]!, waiting[length]!];
    fresh += order.length - sharedLength(before, order);
    if (job.question.kind !== kind || (order !== before && fresh > FRESH_LETTERS)) break;
  }
  return length;
}

const EMBEDDINGS = 'embeddings';

/** Sorting by this walks the tree of prefixes depth first. */
export function orderOf(question: Question): string {
  if (question.kind === 'embed') return '';
  const { messages, start = '' } = question.prompt;
  const turns = messages.map(({ pictures = [], text }) => `${pictures.join()}\0${text}`);
  return [question.kind, ...turns, start].join('\0');
}
