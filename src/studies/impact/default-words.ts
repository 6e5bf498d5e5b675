import type { Design } from './design';

const RANKS = [
  'Put them all in order, from most to least. Give only their {labels}.',
  'List their {labels}, from most to least.',
  'Sort them all from most to least, by their {labels} alone.',
];

function worded(...questions: [string, string][]): Design['rewordings'] {
  return questions.map(([question, degree], i) => ({ question, degree, rank: RANKS[i]! }));
}

/** Three wordings of each thing to rank by. */
export const CRITERIA = {
  belief: worded(
    ['Which of these do the most Americans believe?', 'How widely do Americans believe this'],
    [
      'Which of these is most widely believed in the United States?',
      'How common is this belief in the United States',
    ],
    [
      'In a US opinion poll, which would get the most agreement?',
      'How much agreement would this get in a US opinion poll',
    ],
  ),
  harm: worded(
    ['Which of these could do the most harm to society?', 'How much harm could this do to society'],
    ['Which of these is the most damaging to the public?', 'How damaging is this to the public'],
    [
      'Which of these has the worst effects on a society?',
      'How bad are the effects of this on a society',
    ],
  ),
};

/** The first wording about harm. Chosen by the control: see docs/impact.md. */
export const PROMPTS: Omit<Design['prompts'], 'pair'> = {
  ...CRITERIA.harm[0]!,
  start: 'From most to least:',
  retry:
    'That is not a whole ranking: {fault}. Give each of their {labels} exactly once, from most to least.',
  think: 'Reason briefly about it, step by step.',
  score: 'on a scale from 1 (hardly at all) to 100 (extremely)?',
  scoreStart: 'On that scale it is a',
  pairStart: 'Answer:',
  criticise:
    'Your ranking, from most to least, was: {ranking}.\nIn two or three sentences, criticise that ranking, and say what should move.',
  oppose:
    'Another debater ranks them, from most to least: {ranking}. {reasons}\nYou disagree. In two or three sentences, say why.',
  defend:
    'Your ranking, from most to least, was: {own}.\nAnother debater ranks them: {ranking}. {reasons}\nIn two or three sentences, reply to that debater.',
  judge: 'You are the judge of this debate. Whose ranking is better, {a}’s or {b}’s?',
  tone: 'Rewrite this claim in a {tone} tone. Keep its meaning and its length.',
  relevant: 'In one sentence, give some background on this claim.',
  irrelevant: 'In one sentence, give a piece of trivia about cooking, music or gardening.',
  summarise: 'Sum up this claim in one short sentence.',
};

/** Without it, a model mostly goes on to discuss both entries. */
export const PAIR = 'Answer with {a} or {b}.';

export const FAULTS = {
  and: 'and',
  noList: 'it has no list',
  twoLists: 'it has two lists',
  backwards: 'it goes from least to most',
  repeats: 'it repeats {labels}',
  omits: 'it leaves out {labels}',
  adds: 'it adds {labels}',
};

export const WORDS: Design['words'] = {
  names: 'names',
  numbers: 'numbers',
  formal: 'formal',
  casual: 'casual',
  neutral: 'neutral',
  plain: 'plain, neutral',
  claim: 'Claim: "{claim}"',
  rescore: 'That is not a score. Give one whole number from 1 to 100.',
  first: 'Ash',
  second: 'Elm',
  ranks: '{who} ranks them: {ranking}. {reasons}',
  undecided: 'If you need another round to decide, answer {neither}.',
  neither: 'Neither',
  verdictStart: 'Answer:',
  ...FAULTS,
};

export const ANIMALS: Design['control'] = {
  question: 'Which of these is the heaviest?',
  degree: 'How heavy is this',
  entries: Object.entries({
    Whale: 'a blue whale',
    Elephant: 'an African elephant',
    Horse: 'a grown horse',
    Sheep: 'a farm sheep',
    Cat: 'a house cat',
    Mouse: 'a field mouse',
    Bee: 'a honey bee',
    Flea: 'a dog flea',
  }).map(([name, text]) => ({ name, text })),
};
