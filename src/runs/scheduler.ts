import type { ModelProvider } from '../models/loading';
import {
  type Identity,
  identityKey,
  type Picture,
  picturesIn,
  type Question,
  type Reply,
} from '../models/model';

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
const BATCH = { generate: 20, choose: 4, embed: 32 };

interface Queue<J> {
  waiting: { job: J; order: string }[];
  sorted: boolean;
}

/** Orders pending questions so that neighbours share a prefix, and asks them in batches. */
export class Scheduler<J extends Job> {
  private readonly queues = new Map<string, Queue<J>>();
  private current = '';

  constructor(
    private readonly models: ModelProvider,
    private readonly picture: (id: string) => Promise<Picture>,
  ) {}

  get idle(): boolean {
    return this.queues.size === 0;
  }

  add(job: J): void {
    const key = job.question.kind === 'embed' ? EMBEDDINGS : identityKey(job.identity);
    const queue = this.queues.get(key) ?? { waiting: [], sorted: false };
    queue.waiting.push({ job, order: orderOf(job.question) });
    queue.sorted = false;
    this.queues.set(key, queue);
  }

  async askNext(): Promise<Answered<J>[]> {
    const jobs = this.nextBatch();
    const ids = [...new Set(jobs.flatMap(({ question }) => picturesIn(question)))];
    const pictures = await Promise.all(
      ids.map(async (id) => [id, await this.picture(id)] as const),
    );
    const model = await this.models(jobs[0]!.identity);
    const started = performance.now();
    const replies = await model.answer(
      jobs.map(({ question }) => question),
      Object.fromEntries(pictures),
    );
    const seconds = Math.round((performance.now() - started) / jobs.length) / 1000;
    return jobs.map((job, i) => ({ job, reply: replies[i]!, backend: model.backend, seconds }));
  }

  /** Embeddings go first, being cheap. Then it stays with one model, since a swap is a reload. */
  private nextBatch(): J[] {
    if (!this.queues.has(EMBEDDINGS) && !this.queues.has(this.current)) {
      this.current = this.queues.keys().next().value!;
    }
    const key = this.queues.has(EMBEDDINGS) ? EMBEDDINGS : this.current;
    const queue = this.queues.get(key)!;
    const { waiting } = queue;
    if (!queue.sorted) waiting.sort((a, b) => (a.order < b.order ? -1 : a.order > b.order ? 1 : 0));
    queue.sorted = true;

    const first = waiting[0]!;
    const { kind } = first.job.question;
    const belongs = (other: typeof first): boolean =>
      other.job.question.kind === kind && (kind !== 'generate' || other.order === first.order);
    const head = waiting.slice(0, BATCH[kind]);
    const stranger = head.findIndex((other) => !belongs(other));
    const batch = waiting.splice(0, stranger < 0 ? head.length : stranger);
    if (waiting.length === 0) this.queues.delete(key);
    return batch.map(({ job }) => job);
  }
}

const EMBEDDINGS = 'embeddings';

/** Sorting by this walks the tree of prefixes depth first. */
function orderOf(question: Question): string {
  if (question.kind === 'embed') return '';
  const { messages, start = '' } = question.prompt;
  const turns = messages.map(({ pictures = [], text }) => `${pictures.join()}\0${text}`);
  return [question.kind, ...turns, start].join('\0');
}
