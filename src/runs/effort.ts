import { sharedLength } from '../models/decoding/decoder';
import { picturesIn, type Question, type QuestionOf, type Reply } from '../models/model';
import type { Ask } from './ask';
import { everythingPending } from './run-protocol';
import { placeOf } from './record';
import { addToTally, emptyTally, type Tally } from './requests';
import { orderOf } from './scheduler';

/** The tokens that a model must compute for some questions. It reads many in a pass, and writes one. */
export interface Effort {
  questions: number;
  read: number;
  written: number;
  /** What each role would ask of a server. */
  tallies?: Record<string, Tally>;
}

const LETTERS_PER_TOKEN = 4;
/** What a chat template puts between a turn and its reply. */
const TURN_TOKENS = 5;
/** Encoding a picture takes as long as reading this many tokens. */
const PICTURE_TOKENS = 500;
/** How much of its limit a free reply takes, and a form's blank. */
const [USUAL_REPLY, USUAL_BLANK] = [0.6, 3];

/**
 * Counts a protocol's work with no model. Its questions get placeholders, which go nowhere, so a protocol
 * that branches on its replies is counted roughly. `replies` may stand in for the placeholders.
 */
export async function rehearse(
  protocol: (ask: Ask) => Promise<void>,
  replies: (place: string) => Reply | undefined = () => undefined,
): Promise<Required<Effort>> {
  const effort = { questions: 0, read: 0, written: 0 };
  const tallies: Record<string, Tally> = {};
  const pictures = new Set<string>();
  let wave: { order: string; go(): void }[] = [];
  const ask = (...[role, address, question]: Parameters<Ask>): Promise<Reply> => {
    const reply = replies(placeOf(role, address)) ?? placeholder(question, effort.questions);
    effort.questions++;
    for (const id of picturesIn(question)) pictures.add(id);
    const written = reply.kind === 'generate' ? 1 + reply.text.length / LETTERS_PER_TOKEN : 0;
    effort.written += written;
    if (question.kind !== 'embed') addToTally((tallies[role] ??= emptyTally()), question, written);
    if (question.kind === 'choose') effort.read += question.options.length;
    return new Promise((resolve) =>
      wave.push({ order: orderOf(question), go: () => resolve(reply) }),
    );
  };

  const whole = protocol(ask as Ask);
  whole.catch(() => undefined);
  let last = '';
  for (await everythingPending(); wave.length > 0; await everythingPending()) {
    const asked = wave.sort((a, b) => (a.order < b.order ? -1 : Number(a.order > b.order)));
    wave = [];
    for (const { order, go } of asked) {
      go();
      if (order === '' || order === last) continue;
      effort.read += TURN_TOKENS + (order.length - sharedLength(last, order)) / LETTERS_PER_TOKEN;
      last = order;
    }
  }
  await whole;
  return { ...effort, tallies, read: effort.read + PICTURE_TOKENS * pictures.size };
}

function placeholder(question: Question, n: number): Reply {
  if (question.kind === 'embed') return { kind: 'embed', vector: [1] };
  if (question.kind === 'generate')
    return { kind: 'generate', cutOff: false, ...writing(question, n) };
  const { options } = question;
  return { kind: 'choose', probabilities: options.map(() => 1 / options.length), leftOver: 0 };
}

/** No two are alike, as later prompts that quote real replies are not. */
function writing(
  { picks, form, maxTokens }: QuestionOf<'generate'>,
  n: number,
): { text: string; blanks?: string[] } {
  const filler = (tokens: number): string =>
    n
      .toString(16)
      .replace(/\d/g, (digit) => 'ghijklmnop'[Number(digit)]!)
      .padEnd(tokens * LETTERS_PER_TOKEN, ' and');
  if (picks) {
    const blanks = picks.options.slice(0, picks.count);
    return { text: blanks.join(picks.between), blanks };
  }
  if (!form) return { text: filler(USUAL_REPLY * maxTokens) };
  const blanks = form.before.map(() => filler(Math.min(USUAL_BLANK, form.tokensPerBlank)));
  return { text: blanks.map((blank, i) => `${form.before[i]} ${blank}`).join(''), blanks };
}
