import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { test } from 'vitest';
import { pca, project } from '../../../src/stats/pca';
import scipy from '../../fixtures/scipy.json';
import { expectClose } from '../../support/close';

test('components, variances and scores match scikit-learn', () => {
  const expected = scipy.pca;
  const fit = pca(expected.X, 4);
  const scores = (rows) => rows.flatMap((row) => project(fit, row).slice(0, 2));
  expectClose(
    fit.components.flatMap((component) => [...component]),
    expected.components.flat(),
    1e-8,
  );
  expectClose(fit.variances, expected.explained_variance, 1e-8);
  expectClose(
    fit.variances.map((variance) => variance / fit.totalVariance),
    expected.explained_variance_ratio,
    1e-8,
  );
  expectClose(scores(expected.X), expected.scores_first2.flat(), 1e-8);
  expectClose(scores(expected.new_points), expected.new_scores_first2.flat(), 1e-8);
});

test('variances match a full decomposition, on tied and deficient data too', () => {
  const rows = fc.array(fc.array(fc.integer({ min: -1, max: 1 }), { minLength: 4, maxLength: 4 }), {
    minLength: 2,
    maxLength: 7,
  });
  const property = fc.property(rows, (data) => {
    const { diagonal } = new SingularValueDecomposition(new Matrix(data).center('column'), {
      autoTranspose: true,
    });
    const expected = diagonal.slice(0, 2).map((value) => value ** 2 / (data.length - 1));
    expectClose(pca(data, 2).variances, expected, 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('identical rows all lie at the origin', () => {
  const rows = Array.from({ length: 7 }, () => [0.1, 0.7, 0.3]);
  expectClose(project(pca(rows, 2), rows[0]), [0, 0], 0);
});
