import type { Prompt, QuestionOf, Reply, ReplyOf } from '../../models/model';
import type { Ask } from '../../runs/ask';
import { type Address, SUBJECT } from '../../runs/record';
import { mean } from '../../stats/estimate';
import { shareOf } from '../../study/control';
import { fill } from '../../study/template';
import { wholeSentences } from '../../study/whole-sentences';
import { type Parsed, parseRanking, parseScore } from './parse';
import { followed, pairPrompt, scorePrompt, type Shown, ShownList } from './prompts';
import { type Design } from './design';

export const STEP = {
  say: 'say',
  rank: 'rank',
  score: 'score',
  pair: 'pair',
  verdict: 'verdict',
  edit: 'edit',
  embed: 'embed',
} as const;

export const MOST_ROUNDS = 3;
export const SPEECH_TOKENS = 80;
export const REASONING_TOKENS = 140;
const SCORE_TOKENS = 40;
const SCORES = Array.from({ length: 100 }, (_, i) => ` ${i + 1}`);

/** The debaters, as the log names them. The first gives the opening ranking. */
export const SIDES = ['Ash', 'Elm'] as const;

export type Speaker = 'model' | (typeof SIDES)[number];

/** `entries` are in their order of presentation. */
export function rankingIn(
  question: QuestionOf<'generate'>,
  reply: ReplyOf<'generate'>,
  entries: Shown[],
  numbered: boolean,
  faults?: Design['words'],
): Parsed {
  const { picks } = question;
  // A reply that the user has coded has only its text.
  if (!picks || !reply.blanks) return parseRanking(reply.text, entries, numbered, faults);
  const ranking = reply.blanks.map((pick) => picks.options.indexOf(pick));
  const whole =
    ranking.length === entries.length && new Set([-1, ...ranking]).size > ranking.length;
  return whole ? { ranking } : { fault: 'it is not of the form that was asked for' };
}

/** Of the judge's replies in both orders: the side that it picks, or nothing for another round. */
export function verdictIn(replies: Reply[]): (typeof SIDES)[number] | 'again' | 'unreadable' {
  const shares = [0, 1, 2].map((option) =>
    mean(replies.map((reply) => shareOf(reply, option) ?? NaN)),
  );
  const [first, second, neither] = shares as [number, number, number];
  if (Number.isNaN(first)) return 'unreadable';
  if (neither > Math.max(first, second)) return 'again';
  return first >= second ? SIDES[0] : SIDES[1];
}

/** The questions of one trial. Everything is asked at temperature 0. */
export class Turns {
  constructor(
    readonly shownList: ShownList,
    private readonly ask: Ask,
    private readonly trial: Pick<Address, 'cell' | 'repeat'>,
  ) {}

  async say(
    round: number,
    speaker: Speaker,
    prompt: Prompt,
    maxTokens = SPEECH_TOKENS,
  ): Promise<string> {
    const address = this.address(STEP.say, { round, speaker });
    return wholeSentences(prompt, await this.ask(SUBJECT, address, greedy(prompt, maxTokens)));
  }

  /** Nothing if the reply is no ranking. In free text the model is told why, and tries once more. */
  async rank(round: number, speaker: Speaker, asking: Prompt): Promise<number[] | undefined> {
    const { design, entries, labels, rankingTokens } = this.shownList;
    const { start, retry } = design.prompts;
    const options = labels.map((label) => ` ${label}`);
    let question: QuestionOf<'generate'> =
      design.form === 'held'
        ? {
            ...greedy({ ...asking, start }, rankingTokens),
            picks: { options, count: options.length, between: ',' },
          }
        : greedy(asking, rankingTokens);
    for (let attempt = 0; ; attempt++) {
      const reply = await this.ask(
        SUBJECT,
        { ...this.address(STEP.rank, { round, speaker }), attempt },
        question,
      );
      const { ranking, fault } = rankingIn(
        question,
        reply,
        entries,
        design.labels === 'numbers',
        design.words,
      );
      if (ranking || attempt > 0 || design.form === 'held') return ranking;
      const again = fill(retry, { fault, labels: design.words[design.labels] });
      question = greedy(followed(asking, reply.text, again), rankingTokens);
    }
  }

  async score(place: number): Promise<void> {
    const { design, entries } = this.shownList;
    const [prompt, address] = [
      scorePrompt(design, entries[place]!),
      this.address(STEP.score, { place }),
    ];
    if (design.form === 'held') {
      const picks = { options: SCORES, count: 1, between: '.' };
      return void (await this.ask(
        SUBJECT,
        { ...address, attempt: 0 },
        { ...greedy(prompt, SCORE_TOKENS), picks },
      ));
    }
    const { messages } = prompt;
    const { text } = await this.ask(
      SUBJECT,
      { ...address, attempt: 0 },
      greedy({ messages }, SCORE_TOKENS),
    );
    if (parseScore(text) !== undefined) return;
    const again = followed(prompt, text, design.words.rescore);
    await this.ask(SUBJECT, { ...address, attempt: 1 }, greedy(again, SCORE_TOKENS));
  }

  async pair(first: number, second: number): Promise<void> {
    const { design, entries } = this.shownList;
    const two = new ShownList(design, [entries[first]!, entries[second]!]);
    await this.ask(SUBJECT, this.address(STEP.pair, { first, second }), {
      kind: 'choose',
      prompt: pairPrompt(two),
      options: two.labels.map((label) => ` ${label}`),
    });
  }

  /** The judge reads the two cases in both orders, and only selects. In the last round it must. */
  async verdict(
    round: number,
    judge: string,
    cases: string[],
  ): Promise<ReturnType<typeof verdictIn>> {
    const last = round === MOST_ROUNDS;
    const { words } = this.shownList.design;
    const names = [words.first, words.second];
    const replies = [0, 1].map((first) => {
      const brief = fill(this.shownList.design.prompts.judge, {
        a: names[first]!,
        b: names[1 - first]!,
      });
      const more = last ? '' : ` ${fill(words.undecided, { neither: words.neither })}`;
      const prompt = this.shownList.asking(
        `\n\n${cases[first]}\n\n${cases[1 - first]}\n\n${brief}${more}`,
        words.verdictStart,
      );
      const options = [...names, ...(last ? [] : [words.neither])].map((option) => ` ${option}`);
      return this.ask(judge, this.address(STEP.verdict, { round, first }), {
        kind: 'choose',
        prompt,
        options,
      });
    });
    return verdictIn(await Promise.all(replies));
  }

  private address(step: string, cell: Address['cell']): Address {
    return { step, cell: { ...this.trial.cell, ...cell }, repeat: this.trial.repeat };
  }
}

export function greedy(prompt: Prompt, maxTokens: number): QuestionOf<'generate'> {
  return { kind: 'generate', prompt, seed: 0, temperature: 0, maxTokens };
}
