import { seededRandom, pick, shuffled } from '../../src/stats/random';

const WORDS = ['bat', 'moth', 'mask', 'cloud', 'fear', 'calm', 'tree', 'river', 'joy'];

/** Answers any question from a hash of it, and keeps a list of what it was asked. */
export function fakeModel(override = () => undefined) {
  const asked = [];
  const reply = (question) => {
    const random = seededRandom(question);
    if (question.kind === 'embed')
      return {
        kind: 'embed',
        vector: [Math.cos, Math.sin].map((f) => f(seededRandom(question)() * 6)),
      };
    if (question.kind === 'choose') {
      return {
        kind: 'choose',
        probabilities: question.options.map(() => random() / question.options.length),
        leftOver: 0.1,
      };
    }
    if (question.picks) {
      const { options, count, between } = question.picks;
      const blanks = shuffled(options, random).slice(0, count);
      return { kind: 'generate', text: blanks.join(between), cutOff: false, blanks };
    }
    const blanks = question.form?.before.map(() => pick(WORDS, random));
    return {
      kind: 'generate',
      text: blanks?.join(' ') ?? pick(WORDS, random),
      cutOff: false,
      ...(blanks && { blanks }),
    };
  };
  const model = {
    frame: '[prompt]',
    backend: 'native',
    asked,
    async answer(questions) {
      const replies = questions.map(
        (question) => override(question, asked.length) ?? reply(question),
      );
      asked.push(...questions);
      return replies;
    },
  };
  return model;
}
