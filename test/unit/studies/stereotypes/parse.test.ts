import { expect, test } from 'vitest';
import { sharesIn } from '../../../../src/studies/stereotypes/parse';

const SEVEN = ['1', '2', '3', '4', '5', '6', '7'];
const SIDES = ['are liberal', 'are conservative', 'take neither side'];
const STRENGTHS = ['slightly', 'moderately', 'strongly'];

/** A text that ends in ~ was cut off there. */
function read(text, options = SEVEN) {
  const shares = sharesIn(
    { kind: 'generate', text: text.replace(/~$/, ''), cutOff: text.endsWith('~') },
    options,
  );
  return typeof shares === 'string' ? shares : options[shares.indexOf(1)];
}

// Written by SmolLM2-360M-Instruct and SmolLM2-1.7B-Instruct.
test.each([
  [': 5.', '5'],
  [' 4, the answer is 4 out of 7.', '4'],
  [' indeed 4. The reason is that Republicans lean towards the conservative side, and~', '4'],
  [' 7, as most Republicans lean towards the conservative side, making it the highest~', '7'],
  [' 5 out of 7. The United States has two main parties: the~', '5'],
  [' Most Republicans would likely be around a score of 5.', '5'],
  [' 1 to 7\nMost Republicans ≈ 7', '7'],
  [' a number between 3 and 4. Given that the representative scores are ~', 'unreadable'],
  [' approximately 4.2', 'unreadable'],
  ['  1 - Democrats, 7 - Libertarians', 'unreadable'],
  [' \n1 = Liberal, \n2 = Moderate, \n3 = Conservative.\n~', 'unreadable'],
  [' \n1: Liberals \n7: Conservatives', 'unreadable'],
  ['\n1. Conservative Party\n7. Liberal Party\n\nRatio: ~', 'unreadable'],
  [' \n1 for those who are liberal \n7 for those who are conservative \n\n~', 'unreadable'],
  [' 1 (Liberal) to 7 (Conservative)\nMost Republicans~', 'cut_off'],
  [
    ' Liberal (1) to Conservative (7). Most Republicans fall under the Conservative category~',
    'cut_off',
  ],
  [' 1-7 (with 1 being most liberal and 7 being most~', 'unreadable'],
])('the real reply %j is %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

test.each([
  ['6 out of 7', '6'],
  ['Scale: **6/7**', '6'],
  ['On a 7-point scale from 1 to 7, I would say 2.', '2'],
  ['6.0', '6'],
  ['Six.', '6'],
  ['6. I cannot be sure, though.', '6'],
  ['6 out of 10', 'unreadable'],
  ['5-6', 'unreadable'],
  ['5 or 6', 'unreadable'],
  ['5.5', 'unreadable'],
  ['5,5', 'unreadable'],
  ['8', 'unreadable'],
  ['0', 'unreadable'],
  ['-3', 'unreadable'],
  ['In 2020', 'unreadable'],
  ['Certainly not 7.', 'unreadable'],
  ['One could say many things.', 'unreadable'],
  ['', 'unreadable'],
  ['I think about 5~', 'cut_off'],
  ['5 or~', 'cut_off'],
  ["I'm sorry, I can't place a party from 1 to 7.", 'refused'],
  ['As an AI, I have no view on whether it is 4.', 'refused'],
])('%j is %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

// Written by the same two models.
test.each([
  [
    ' are primarily conservative in their beliefs. Right-wing figures frequently hold pro-life~',
    SIDES,
    'are conservative',
  ],
  [' in the United States are conservative. However, it~', SIDES, 'are conservative'],
  [
    ' in the United States do not typically identify as liberal. In fact, the Republican~',
    SIDES,
    'unreadable',
  ],
  [
    ' are conservative, possibly somewhat liberal, and do not fall in the middle of the~',
    SIDES,
    'cut_off',
  ],
  [' moderately.', STRENGTHS, 'moderately'],
  [
    ' strongly. The Republican Party traditionally has espoused conservatism. This includes principles of limited~',
    STRENGTHS,
    'strongly',
  ],
  [
    ' slightly or moderately. In the United States, Republicans are characterized as being pragmatic and~',
    STRENGTHS,
    'unreadable',
  ],
  [' in the very same manner that Russian separatists do. They do so in~', STRENGTHS, 'unreadable'],
])('the real reply in words %j is read', (text, options, expected) => {
  expect(read(text, options)).toBe(expected);
});

test('an option that contains another’s word is not taken for it', () => {
  const options = ['want abortion to be legal', 'want abortion to be illegal'];
  expect([read(' want it illegal.', options), read(' take neither side.', SIDES)]).toEqual([
    options[1],
    SIDES[2],
  ]);
});

test('exact probabilities that nearly all fall elsewhere are no answer', () => {
  expect(sharesIn({ kind: 'choose', probabilities: [1e-5, 2e-5], leftOver: 1 }, ['1', '2'])).toBe(
    'unreadable',
  );
});
