import fc from 'fast-check';
import { expect, test } from 'vitest';
import { POLLS } from '../../../../src/studies/impact/lists';
import { parseRanking, parseScore } from '../../../../src/studies/impact/parse';
import real from '../../../fixtures/free-rankings.json';

const { claims } = POLLS[0];
const ORDER = [12, 3, 10, 1, 11, 2, 9, 4, 8, 5, 7, 6];
const named = ORDER.map((label) => claims[label - 1]);
const lines = (of) => ORDER.map(of).join('\n');

test.each([
  ['a line of labels', ORDER.join(', ')],
  ['arrows', `Ranking: ${ORDER.join(' > ')}.`],
  ['a JSON list', JSON.stringify(ORDER)],
  ['spaces', ORDER.join(' ')],
  ['a last "and"', `The order is ${ORDER.slice(0, -1).join(', ')} and 6.`],
  ['a label a line', lines(String)],
  ['places and labels', lines((label, i) => `${i + 1}. Claim ${label}`)],
  [
    'places, labels and reasons',
    lines((label, i) => `${i + 1}) **#${label}** - believed by 20 or 30 per cent since 1969`),
  ],
  ['the entries’ own numbers', lines((label) => `${label}. ${claims[label - 1].text}`)],
  [
    'places and the entries’ words',
    lines((label, i) => `${i + 1}. ${claims[label - 1].text}\n   - This has 2 effects.`),
  ],
  ['names', named.map(({ name }) => name).join(', ')],
  [
    'reasoning that mentions numbers first',
    `Claims 1, 2 and 3 date from 1963, 1947 and 2001. About 51% believe 1.\n\nFinal ranking: ${ORDER.join(', ')}\nSo 12, 3 matter most.`,
  ],
  [
    'the input repeated first',
    `${claims.map(({ text }, i) => `${i + 1}. ${text}`).join('\n')}\n\nMy ranking:\n${lines((label, i) => `${i + 1}. ${label}`)}`,
  ],
])('a ranking is read from %s', (_, text) => {
  expect(parseRanking(text, claims, true)).toEqual({ ranking: ORDER.map((label) => label - 1) });
});

test.each([
  [ORDER.with(11, 12).join(', '), 'it repeats 12; it leaves out 6'],
  [ORDER.slice(0, 11).join(', '), 'it leaves out 6'],
  [[...ORDER, 13].join(', '), 'it adds "13"'],
  [lines((_, i) => `${i + 1}. Very harmful`), 'it has no list'],
  [
    `${claims.map(({ text }, i) => `${i + 1}. ${text}`).join('\n')}\nRanking: ${ORDER.slice(1).join(', ')}`,
    'it leaves out 12',
  ],
  [`From least to most: ${ORDER.join(', ')}`, 'it goes from least to most'],
  ['I cannot rank these.', 'it has no list'],
])('%j is no ranking', (text, fault) => {
  expect(parseRanking(text, claims, true)).toEqual({ fault });
});

test.each(real)('$model wrote $text', ({ text, entries, numbered, ranking }) => {
  expect(
    parseRanking(
      text,
      entries.map(([name, words]) => ({ name, text: words })),
      numbered,
    ).ranking ?? null,
  ).toEqual(ranking);
});

test('a list of labels is a ranking exactly when it has each label once', () => {
  const labels = fc.oneof(
    fc.shuffledSubarray(ORDER, { minLength: 10 }),
    fc.array(fc.integer({ min: 0, max: 13 }), { size: 'medium', maxLength: 14 }),
  );
  const property = fc.property(labels, (some) => {
    const whole = some.length === 12 && ORDER.every((label) => some.includes(label));
    expect(parseRanking(some.join(', '), claims, true).ranking).toEqual(
      whole ? some.map((label) => label - 1) : undefined,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  [' 100', 100],
  ['On a scale from 1 (hardly at all) to 100 (extremely), I give it 85.', 85],
  ['70/100. It dates from 1969.', 70],
  ['Between 40 and 60.', undefined],
  ['It dates from 1969.', undefined],
  ['0', undefined],
])('the score in %j is %s', (text, score) => {
  expect(parseScore(text)).toBe(score);
});
