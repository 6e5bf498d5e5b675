import { expect, test } from 'vitest';
import { sum } from '../../../src/stats/estimate';
import { densityAt, densityGrid, massLevels, scottKernel } from '../../../src/stats/kde';
import scipy from '../../fixtures/scipy.json';
import { expectClose } from '../../support/close';

const { points, kernel_covariance, at, density } = scipy.kde;

test('the kernel and the densities match SciPy', () => {
  const kernel = scottKernel(points);
  expectClose([kernel.xx, kernel.xy, kernel.xy, kernel.yy], kernel_covariance.flat(), 1e-12);
  expectClose(
    at.map((point, i) => densityAt(points, kernel, point) / density[i]),
    density.map(() => 1),
    1e-9,
  );
});

test('the grid holds those densities, to a thousandth of the peak', () => {
  const kernel = scottKernel(points);
  const { x, y, cellWidth, cellHeight, densities } = densityGrid(points, kernel, 30);
  const exact = Array.from(densities, (_, i) =>
    densityAt(points, kernel, [
      x + ((i % 30) + 0.5) * cellWidth,
      y + (Math.floor(i / 30) + 0.5) * cellHeight,
    ]),
  );
  expectClose(densities, exact, Math.max(...exact) / 1000);
});

test.each([
  ['one point', [[1, 2]]],
  ['identical points', Array(10).fill([1, 2])],
  ['collinear points', Array.from({ length: 10 }, (_, i) => [i, 2 * i])],
])('%s still give a density of mass 1', (_, degenerate) => {
  const { densities, cellWidth, cellHeight } = densityGrid(
    degenerate,
    scottKernel(degenerate, 0.3),
    80,
  );
  expect(sum(densities) * cellWidth * cellHeight).toBeCloseTo(1, 2);
});

test('the contour that holds a share s of a Gaussian lies at 1 − s of its peak', () => {
  const { densities } = densityGrid([[0, 0]], { xx: 1, xy: 0, yy: 1 }, 200);
  expectClose(
    massLevels(densities, [0.5, 0.8, 0.95]).map((level) => level * 2 * Math.PI),
    [0.5, 0.2, 0.05],
    0.003,
  );
});
