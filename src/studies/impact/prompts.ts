import type { Prompt } from '../../models/model';
import { fill } from '../../study/template';
import type { Design } from './design';

/** An entry as the model sees it. */
export interface Shown {
  id: string;
  name: string;
  text: string;
}

/** The entries in their order of presentation, and what the model is asked of them. */
export class ShownList {
  /** What the model calls each entry. */
  readonly labels: string[];

  constructor(
    readonly design: Pick<Design, 'prompts' | 'words' | 'labels' | 'form'>,
    readonly entries: Shown[],
  ) {
    this.labels = entries.map(({ name }, i) => (design.labels === 'names' ? name : String(i + 1)));
  }

  /** The list and the question come first, so that every turn shares them as its prefix. */
  asking(request: string, start?: string): Prompt {
    const lines = this.entries.map(({ name, text }, i) =>
      this.design.labels === 'names' ? `- ${name}: ${text}` : `${i + 1}. ${text}`,
    );
    const text = `${lines.join('\n')}\n\n${this.design.prompts.question}${request}`;
    return { messages: [{ role: 'user', text }], start };
  }

  get request(): string {
    return fill(this.design.prompts.rank, { labels: this.design.words[this.design.labels] });
  }

  /** `ranking` holds places in the list, from 0. */
  spelt(ranking: number[]): string {
    return ranking.map((place) => this.labels[place]).join(', ');
  }

  /** Room for a ranking. In free text, a small model repeats each entry whole. */
  get rankingTokens(): number {
    const written = this.entries.map(({ text }, i) =>
      this.design.form === 'free' ? `${this.labels[i]}: ${text}` : this.labels[i]!,
    );
    return 24 + 3 * written.length + Math.ceil(written.join('').length / 3);
  }
}

export function followed({ messages }: Prompt, reply: string, text: string): Prompt {
  return { messages: [...messages, { role: 'assistant', text: reply }, { role: 'user', text }] };
}

export function pairPrompt(two: ShownList): Prompt {
  const { pair, pairStart } = two.design.prompts;
  const request = fill(pair, { a: two.labels[0]!, b: two.labels[1]! });
  return two.asking(request && ` ${request}`, pairStart);
}

export function scorePrompt({ prompts }: Pick<Design, 'prompts'>, { name, text }: Shown): Prompt {
  const message = `- ${name}: ${text}\n\n${prompts.degree}, ${prompts.score}`;
  return { messages: [{ role: 'user', text: message }], start: prompts.scoreStart };
}

export function editPrompt(
  { words }: Design,
  claim: string,
  request: string,
  start?: string,
): Prompt {
  return {
    messages: [{ role: 'user', text: `${fill(words.claim, { claim })}\n\n${request}` }],
    start,
  };
}
