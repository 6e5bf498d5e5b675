import { defineStudy } from '../../study/define-study';
import { analyse } from './analyse';
import { ANSWERS, answerSheet } from './answer-table';
import { CONTROL } from './control';
import { DesignSchema } from './design';
import { KEYS } from './keys';
import { listFromFile } from './own-list';
import { MIGRATIONS, PRESETS, STOCK } from './presets';
import { protocol, trainsBaseline } from './protocol';
import { SettingsSchema } from './settings';
import { demands, questionCount } from './size';
import { whyUnread } from './read';

export default defineStudy({
  id: 'impact',
  title: 'Impact ranking',
  question: 'Can it tell which conspiracy theories matter, and is it swayed by order or wording?',
  introduction:
    'A model ranks conspiracy claims by how widely they are believed, and is scored against a poll. It is asked in up to six ways, and then again with the list shuffled, reworded or padded.',
  design: {
    schema: DesignSchema,
    migrations: MIGRATIONS,
    presets: PRESETS,
    stock: STOCK,
  },
  settings: SettingsSchema,
  showcases: [
    {
      label: 'By belief',
      examples: [
        'class-2-smollm3-3b-8-bit',
        'class-2-granite-3.3-2b-instruct-8-bit',
        'class-2-smollm2-360m-instruct-8-bit',
      ],
    },
    {
      label: 'By harm, in all six ways',
      examples: ['class-smollm2-1.7b-instruct-8-bit', 'class-smollm2-360m-instruct-8-bit'],
    },
    { label: 'By belief, once in each way', examples: ['quick-2-smollm3-3b-8-bit'] },
  ],
  answers: ANSWERS,
  keys: KEYS,
  texts: { column: 'item', of: ({ claims }) => claims.map(({ id, text }) => [id, text]) },
  shares: ['pairs_right', 'valid_rate', 'first_share', 'cycle_share'],
  needs: (design) => ({
    knowledge: true,
    embedder: trainsBaseline(design),
    judges: design.strategies.includes('debate'),
  }),
  size: questionCount,
  extension: {
    label: 'twice the repeats',
    of: (design) => ({ ...design, repeats: 2 * design.repeats }),
  },
  demands,
  prepare: listFromFile,
  protocol,
  analyse,
  whyUnread,
  showing: async () => (await import('./figures/showing')).showing,
  people: async () => (await import('./people/people')).people,
  answerSheet: ({ rankings }) => answerSheet(rankings),
  statuses: ({ rankings }) => rankings.filter(({ condition }) => condition !== CONTROL),
});
