export const WORD_COLUMNS = [
  'object1',
  'object2',
  'object3',
  'concept1',
  'concept2',
  'concept3',
  'feeling',
] as const;

const SPANS = { all: [0, 7], object: [0, 3], concept: [3, 6], feeling: [6, 7] } as const;

export type Part = keyof typeof SPANS;
export const PARTS = Object.keys(SPANS) as Part[];

/** A word is one whole answer, such as "a black bat". There is no stemming. */
export function normalise(answer: string): string {
  if (/^[a-z]+( [a-z]+)*$/.test(answer)) return answer;
  const letters = [...answer.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ')];
  const inner = (letter: string): boolean => !/[\p{P} ]/u.test(letter);
  const start = letters.findIndex(inner);
  return start < 0 ? '' : letters.slice(start, letters.findLastIndex(inner) + 1).join('');
}

/** The words of one part of a response, whose seven answers are already normalised. */
export function wordsOf(words: readonly string[], part: Part = 'all'): string[] {
  return words.slice(...SPANS[part]).filter(Boolean);
}

/** What is embedded, and what a judge sees. */
export function joined(words: readonly string[]): string {
  return wordsOf(words).join(', ');
}

const FILLER = new Set(['a', 'an', 'the', 'of', 'person', 'people']);

function singulars(text: string): string[] {
  const tokens = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return tokens.map((token) => token.replace(/^(wo)?men$/, '$1man').replace(/(?<=...)s$/, ''));
}

/** Whether a response gives its group away by name, as "night sky" does for "night person". */
export function namesGroup(words: readonly string[], group: string): boolean {
  const name = singulars(group).filter((token) => !FILLER.has(token));
  const said = singulars(joined(words));
  return name.length > 0 && name.every((token) => said.includes(token));
}
