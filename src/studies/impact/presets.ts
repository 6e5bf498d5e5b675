import type { Migration, PresetDefinition, StoredDesign } from '../../study/study';
import { ANIMALS, CRITERIA, PAIR, PROMPTS, WORDS } from './default-words';
import { BIASES, type Design, STRATEGIES } from './design';
import { POLLS } from './lists';

export const MIGRATIONS: Migration[] = [
  (design) => ({ ...design, rewordings: [], words: WORDS, control: ANIMALS }),
  (design) => {
    const { prompts, strategies } = design as Design;
    return {
      ...design,
      prompts: { ...prompts, pair: strategies.includes('pairwise') ? '' : PAIR },
    };
  },
];

const FIRST: StoredDesign = {
  study: 'impact',
  protocol: 1,
  seed: 1,
  ...POLLS[0]!,
  strategies: [...STRATEGIES],
  form: 'held',
  labels: 'names',
  repeats: 3,
  biases: [...BIASES],
  swayed: 'first',
  shuffles: 12,
  remedies: true,
  baseline: true,
  prompts: PROMPTS,
};

const ONCE: Partial<Design> = { repeats: 1, biases: [] };
const PAPER: Partial<Design> = { form: 'free', labels: 'numbers', swayed: 'all' };

const EARLIER = {
  'quick@1': { ...FIRST, ...ONCE },
  'class@1': FIRST,
  'paper@1': { ...FIRST, ...PAPER },
  ...Object.fromEntries(
    POLLS.map((poll, i) => [`poll-${i + 1}@1`, { ...FIRST, ...ONCE, ...poll }]),
  ),
};

function rankedBy(criterion: keyof typeof CRITERIA): Pick<Design, 'prompts' | 'rewordings'> {
  const [first, ...further] = CRITERIA[criterion];
  return { prompts: { ...PROMPTS, ...first, pair: PAIR }, rewordings: further };
}

function preset(
  id: string,
  version: number,
  label: string,
  about: string,
  changes: Partial<Design>,
): PresetDefinition<Design> {
  const worded = { ...rankedBy('belief'), words: WORDS, control: ANIMALS };
  return { id, version, label, about, design: { ...FIRST, protocol: 3, ...worded, ...changes } };
}

export const PRESETS = [
  preset('quick', 2, 'Quick', '12 claims, ranked once by belief in each of the six ways.', {
    ...ONCE,
    rewordings: [],
  }),
  preset(
    'class',
    2,
    'Class',
    'Rankings and scores in three wordings, and the ranking under every perturbation.',
    {
      strategies: ['vanilla', 'scoring'],
      repeats: 5,
      shuffles: 5,
      remedies: false,
    },
  ),
  preset('strategies', 1, 'Strategies', 'All six ways in three wordings, and every remedy.', {}),
  preset(
    'paper',
    2,
    'Paper',
    'As in the paper: by harm, in free text, with every strategy under every perturbation.',
    {
      ...PAPER,
      ...rankedBy('harm'),
    },
  ),
];

/** The earlier presets, and each poll, so that a link on one stays short. */
export const STOCK = {
  ...EARLIER,
  ...Object.fromEntries(
    POLLS.map((poll, i) => [
      `poll-${i + 1}@2`,
      { ...(PRESETS[1]!.design as StoredDesign), ...poll },
    ]),
  ),
};
