import { mean, sum } from './estimate';

export type Point = [x: number, y: number];

/** The covariance of a two-dimensional Gaussian. */
export interface Kernel {
  xx: number;
  xy: number;
  yy: number;
}

/** Densities at the centres of `size` × `size` cells, row by row from the corner (x, y). */
export interface DensityGrid {
  x: number;
  y: number;
  cellWidth: number;
  cellHeight: number;
  size: number;
  densities: Float64Array;
}

/** In kernel standard deviations. Beyond it lies 0.03% of a kernel's mass. */
const REACH = 4;

/**
 * Scott's rule, as in SciPy: n^(−1/3) times the sample covariance. Identical or collinear points
 * have no width, so in no direction is the kernel's standard deviation left below `narrowest`.
 */
export function scottKernel(points: Point[], narrowest = 0): Kernel {
  const centre = [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))] as const;
  const factor = points.length ** (-1 / 3) / Math.max(1, points.length - 1);
  const moment = (i: 0 | 1, j: 0 | 1): number =>
    factor * sum(points.map((point) => (point[i] - centre[i]) * (point[j] - centre[j])));
  const [xx, xy, yy] = [moment(0, 0), moment(0, 1), moment(1, 1)];
  const smallestEigenvalue = (xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy);
  const padding = Math.max(0, narrowest ** 2 - smallestEigenvalue);
  return { xx: xx + padding, xy, yy: yy + padding };
}

export function densityAt(points: Point[], kernel: Kernel, [x, y]: Point): number {
  const gaussian = gaussianOf(kernel);
  return mean(points.map((point) => gaussian(x - point[0], y - point[1])));
}

/** The density over all of its reach. */
export function densityGrid(points: Point[], kernel: Kernel, size: number): DensityGrid {
  const axis = (i: 0 | 1, variance: number): { from: number; step: number; reach: number } => {
    const reach = REACH * Math.sqrt(variance);
    const from = points.reduce((least, point) => Math.min(least, point[i]), Infinity) - reach;
    const to = points.reduce((most, point) => Math.max(most, point[i]), -Infinity) + reach;
    return { from, step: (to - from) / size, reach };
  };
  const [across, up] = [axis(0, kernel.xx), axis(1, kernel.yy)];
  const near = ({ from, step, reach }: typeof across, at: number): [number, number] => [
    Math.max(0, Math.floor((at - reach - from) / step)),
    Math.min(size, Math.ceil((at + reach - from) / step)),
  ];

  // Along a row the kernel is a Gaussian of its own, and from cell to cell it changes by a ratio
  // that itself changes by a constant. So a row costs two exponentials.
  const slant = kernel.xy / kernel.yy;
  const variance = kernel.xx - slant * kernel.xy;
  const reach = REACH * Math.sqrt(variance);
  const decay = Math.exp(-(across.step ** 2) / variance);
  const gaussian = gaussianOf(kernel);
  const densities = new Float64Array(size * size);
  for (const [x, y] of points) {
    const [bottom, top] = near(up, y);
    for (let row = bottom; row < top; row++) {
      const dy = up.from + (row + 0.5) * up.step - y;
      const centre = x + slant * dy;
      const left = Math.max(0, Math.ceil((centre - reach - across.from) / across.step - 0.5));
      const right = Math.min(size - 1, (centre + reach - across.from) / across.step - 0.5);
      const offset = across.from + (left + 0.5) * across.step - centre;
      let density = gaussian(offset + slant * dy, dy) / points.length;
      let ratio = Math.exp((-across.step * (offset + across.step / 2)) / variance);
      for (let column = left; column <= right; column++) {
        densities[row * size + column]! += density;
        density *= ratio;
        ratio *= decay;
      }
    }
  }
  return {
    x: across.from,
    y: up.from,
    cellWidth: across.step,
    cellHeight: up.step,
    size,
    densities,
  };
}

/** For each share, the density whose contour holds that share of the mass. */
export function massLevels(densities: Float64Array, shares: number[]): number[] {
  const descending = densities.slice().sort().reverse();
  const total = sum(descending);
  return shares.map((share) => {
    let held = 0;
    return descending.find((density) => (held += density) >= share * total) ?? 0;
  });
}

function gaussianOf({ xx, xy, yy }: Kernel): (dx: number, dy: number) => number {
  const determinant = xx * yy - xy * xy;
  const peak = 1 / (2 * Math.PI * Math.sqrt(determinant));
  return (dx, dy) =>
    peak * Math.exp(-(yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / (2 * determinant));
}
