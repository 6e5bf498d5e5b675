import { expect, test } from 'vitest';
import { balancedAccuracy, balancedAccuracyEstimate } from '../../../src/stats/accuracy';
import { fitLogistic, outOfFold } from '../../../src/stats/logistic';
import scipy from '../../fixtures/scipy.json';
import { expectClose } from '../../support/close';

const { X, y, fold, fits, balanced } = scipy.logistic;
const rows = X.map((values) => ({ columns: [...values.keys()], values }));
const options = { width: X[0].length, c: 1, balanced: false, tolerance: 1e-9 };

test.each(fits)('the fit and its cross-validation match scikit-learn at C = $C', (expected) => {
  const own = { ...options, c: expected.C };
  expectClose(fitLogistic(rows, y, own), [...expected.coef, expected.intercept], 1e-5);
  const chances = outOfFold(rows, y, fold, own);
  expectClose(chances, expected.out_of_fold_probability, 1e-5);
  const guesses = chances.map((chance, i) => ({ respondent: i, label: y[i], chance }));
  expect(balancedAccuracy(guesses)).toBeCloseTo(expected.balanced_accuracy, 12);
});

test('balanced class weights match scikit-learn', () => {
  expectClose(
    fitLogistic(rows, balanced.y, { ...options, balanced: true }),
    [...balanced.coef, balanced.intercept],
    1e-5,
  );
});

test('a fold that holds a whole class gives no result', () => {
  expect(outOfFold(rows, y, y, options)).toBeUndefined();
});

test('a perfect score of 20 has the interval of R’s prop.test(20, 20, correct = FALSE)', () => {
  const guesses = Array.from({ length: 20 }, (_, i) => ({
    respondent: i,
    label: i % 2,
    chance: i % 2,
  }));
  const { value, low, high } = balancedAccuracyEstimate(guesses);
  expectClose([value, low, high], [1, 0.8388748, 1], 1e-6);
});

test('repeating each respondent’s guess does not narrow the interval', () => {
  const once = Array.from({ length: 40 }, (_, i) => ({
    respondent: i,
    label: i % 2,
    chance: i < 30 ? i % 2 : 1 - (i % 2),
  }));
  expect(balancedAccuracyEstimate([...once, ...once, ...once]).low).toBeCloseTo(
    balancedAccuracyEstimate(once).low,
    10,
  );
});
