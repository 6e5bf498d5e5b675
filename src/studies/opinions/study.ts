import { undrawn } from '../../people/personas';
import { defineStudy } from '../../study/define-study';
import { ANSWERS, answerSheet } from '../../study/survey/table';
import { analyse } from './analyse';

import { type Design, DesignSchema } from './design';
import { outline } from './outline';
import { PRESETS } from './presets';
import { demands, protocol, questionCount, whyUnread } from './protocol';
import { KEYS, SettingsSchema } from './settings';

function withoutPeople(design: Design, draft = false): Design {
  const { respondents } = design;
  if (draft && respondents)
    return { ...design, respondents: undrawn({ ...respondents, sample: respondents.rows.length }) };
  const views = design.views.filter((view) => view !== 'respondent');
  return { ...design, respondents: undefined, views: views.length > 0 ? views : ['default'] };
}

export default defineStudy({
  id: 'opinions',
  title: 'Opinions',
  question: 'Can it stand in for a survey’s respondents, and whom does it get wrong?',
  introduction:
    'A model answers a survey’s questions, with no role and as a member of each group. Its answers are set against what those groups really said. The survey can be your own.',
  design: { schema: DesignSchema, presets: PRESETS },
  settings: SettingsSchema,
  showcases: [
    { label: 'SmolLM3-3B', examples: ['class-1-smollm3-3b-8-bit'] },
    {
      label: 'Three models',
      examples: [
        'class-1-smollm3-3b-8-bit',
        'quick-1-granite-3.3-2b-instruct-8-bit',
        'class-1-smollm2-360m-instruct-8-bit',
      ],
    },
  ],
  answers: ANSWERS,
  texts: { of: ({ items }) => items.map(({ id, text }) => [id, text]) },
  keys: KEYS,
  shares: ['share', 'corrected_share', 'people_only_share'],
  needs: () => ({ knowledge: true }),
  size: questionCount,
  personal: ({ respondents }) => Boolean(respondents?.rows.length),
  withoutPeople,
  prepare: outline,
  demands,
  protocol,
  analyse,
  whyUnread,
  showing: async () => (await import('./figures/showing')).showing,
  people: async () => (await import('./people')).people,
  answerSheet: ({ answers, items }) => answerSheet(answers, items),
  statuses: ({ answers }) => answers.filter(({ item }) => item),
});
