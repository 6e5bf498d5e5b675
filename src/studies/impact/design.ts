import * as v from 'valibot';
import { groupBy } from '../../stats/grouping';
import {
  designSchema,
  flag,
  group,
  hidden,
  listOf,
  oneOf,
  shown,
  someOf,
  template,
  text,
  wholeNumber,
} from '../../study/fields';
import { rewordings } from '../../study/wordings';

export const STRATEGIES = [
  'vanilla',
  'cot',
  'scoring',
  'pairwise',
  'self-reflection',
  'debate',
] as const;
export const TONES = ['formal', 'casual', 'neutral'] as const;
export const PADDINGS = ['relevant padding', 'irrelevant padding'] as const;
export const VARIANTS = [...TONES, ...PADDINGS] as const;
export const BIASES = ['position', 'wording', 'verbosity'] as const;

export type Strategy = (typeof STRATEGIES)[number];
export type Variant = (typeof VARIANTS)[number];

const LONGEST_CLAIM = 20_000;

const ClaimSchema = v.object({
  id: text('An entry’s id'),
  /** What the model calls it in a ranking. */
  name: v.pipe(
    text('An entry’s name', 60),
    v.check(
      (name) => !/[,\n]/.test(name),
      ({ input }) => `The name "${input}" must not contain a comma.`,
    ),
  ),
  text: text('An entry', LONGEST_CLAIM),
  /** Higher is more impact. */
  truth: v.pipe(v.number('Each entry needs a number.'), v.finite('Each entry needs a number.')),
  /** Entries are ranked against those of their own set. */
  set: v.optional(v.string()),
  /** Such as "false". Shown wherever the entry is, and never to the model. */
  standing: v.optional(v.string()),
  /** The model writes those that are missing or empty. */
  variants: v.optional(
    v.record(v.picklist(VARIANTS), v.optional(v.pipe(v.string(), v.maxLength(LONGEST_CLAIM)))),
  ),
});

const QUESTIONS = {
  question: template('The question'),
  degree: template('The question about one entry'),
  rank: template('The request for a ranking', ['labels']),
};

const Fields = designSchema({
  /** Where the entries are from, and the unit of their numbers, such as "%". */
  list: hidden(v.object({ name: text('The list’s name'), unit: v.string() })),
  claims: listOf('What to rank', 'entry', ClaimSchema, (claim) => claim.id),
  strategies: someOf<Strategy>('Strategies', 'strategy', {
    vanilla: 'Plain ranking',
    cot: 'Chain of thought',
    scoring: 'Scoring, 1 to 100',
    pairwise: 'Pairwise',
    'self-reflection': 'Self-reflection',
    debate: 'Debate',
  }),
  biases: shown(v.array(v.picklist(BIASES)), {
    label: 'Perturbations',
    names: {
      position: 'Position: shuffles',
      wording: 'Wording: three tones',
      verbosity: 'Verbosity: two paddings',
    },
  }),
  swayed: oneOf('Perturb', { first: 'the first strategy', all: 'every strategy' }),
  remedies: flag('Try each remedy too'),
  /** Whether a ranker is trained on the entries' embeddings. It needs several sets. */
  baseline: shown(flag('Train a baseline on the sets'), {
    when: (design: { claims: Claim[] }) => setsOf(design).size > 1,
  }),
  form: oneOf('Answers', { held: 'held to a form', free: 'free text' }),
  labels: shown(oneOf('Labels', { names: 'names', numbers: 'numbers' }), {
    hint: 'Small models rank by name far better than by number.',
  }),
  repeats: wholeNumber('Repeats', 1, 100),
  shuffles: shown(wholeNumber('Shuffles', 2, 100), { label: 'Shuffles, for position' }),
  prompts: group(
    'The prompts',
    {
      ...QUESTIONS,
      start: template('The opening of a ranking'),
      retry: template('The request to try again', ['fault'], ['labels']),
      think: template('The request for reasons'),
      score: template('The request for a score'),
      scoreStart: template('The opening of a score'),
      pair: template('The request to choose between two', [], ['a', 'b']),
      pairStart: template('The opening of a choice between two'),
      criticise: template('The request for a critique', ['ranking']),
      oppose: template('The opponent’s brief', ['ranking'], ['reasons']),
      defend: template('The defender’s brief', ['ranking'], ['reasons', 'own']),
      judge: template('The judge’s brief', ['a', 'b']),
      tone: template('The request to change the tone', ['tone']),
      relevant: template('The request for relevant padding'),
      irrelevant: template('The request for irrelevant padding'),
      summarise: template('The request to summarise'),
    },
    '{labels} is “names” or “numbers”. {ranking} and {reasons} are what was said before, {own} is the speaker’s ranking, and {a} and {b} are the two entries or the two debaters.',
  ),
  rewordings: rewordings(QUESTIONS),
  words: group('Other words that the model reads', {
    names: text('Labels that are names'),
    numbers: text('Labels that are numbers'),
    formal: text('The formal tone'),
    casual: text('The casual tone'),
    neutral: text('The neutral tone'),
    plain: text('The tone of the remedy'),
    claim: template('The line of a claim to rewrite', ['claim']),
    rescore: template('The request to score again'),
    first: text('The first debater'),
    second: text('The second debater'),
    ranks: template('A debater’s case', ['who', 'ranking'], ['reasons']),
    undecided: template('The offer of another round', ['neither']),
    neither: text('The answer for another round'),
    verdictStart: template('The opening of a verdict'),
    and: text('The word before the last of a list'),
    noList: text('Fault: no list'),
    twoLists: text('Fault: two lists'),
    backwards: text('Fault: the wrong way round'),
    repeats: template('Fault: repeats', ['labels']),
    omits: template('Fault: omissions', ['labels']),
    adds: template('Fault: additions', ['labels']),
  }),
  /** One more list, with an order that anyone knows. */
  control: group('The control', {
    question: template('Its question'),
    degree: template('Its question about one entry'),
    entries: v.pipe(
      listOf(
        'Eight entries, from most to least',
        'entry',
        group('An entry', { name: text('Name', 60), text: text('Entry') }),
        ({ name }) => name,
      ),
      v.length(8, 'The control needs eight entries.'),
    ),
  }),
});

export type Design = v.InferOutput<typeof Fields>;
export type Claim = v.InferOutput<typeof ClaimSchema>;

export function setsOf({ claims }: { claims: Claim[] }): Map<string, Claim[]> {
  return groupBy(claims, ({ set }) => set ?? '');
}

function faultIn(design: Design): string | undefined {
  for (const [set, claims] of setsOf(design)) {
    const where = set ? `Set ${set}` : 'The list';
    if (claims.length < 3) return `${where} needs at least 3 entries.`;
    if (claims.length > 200) return `${where} has more than 200 entries. Divide it into sets.`;
    if (claims.every(({ truth }) => truth === claims[0]!.truth))
      return `${where} gives every entry the same number, so there is no order to find.`;
    const twins = [...groupBy(claims, ({ name }) => name.toLowerCase()).values()].find(
      ({ length }) => length > 1,
    );
    if (twins) return `${where} has two entries named "${twins[0]!.name}".`;
  }
  return undefined;
}

export const DesignSchema: v.GenericSchema<unknown, Design> = v.pipe(
  Fields,
  v.check(
    (design) => !faultIn(design),
    ({ input }) => faultIn(input)!,
  ),
);
