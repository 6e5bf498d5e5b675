import { addScaled, dot, scaled, type Vector } from './vectors';

/** Minimises ‖Xw − y‖² + penalty·‖w‖², with no intercept, by conjugate gradients. */
export function ridge(rows: Vector[], targets: number[], penalty: number): Float64Array {
  const width = rows[0]!.length;
  const weights = new Float64Array(width);
  const residual = new Float64Array(width);
  rows.forEach((row, i) => addScaled(residual, row, targets[i]!));
  let direction = scaled(residual, 1);
  let size = dot(residual, residual);
  const enough = 1e-20 * size;
  for (let step = 0; step < 2 * width && size > enough; step++) {
    const image = scaled(direction, penalty);
    for (const row of rows) addScaled(image, row, dot(row, direction));
    const length = size / dot(direction, image);
    addScaled(weights, direction, length);
    addScaled(residual, image, -length);
    const before = size;
    size = dot(residual, residual);
    direction = scaled(direction, size / before);
    addScaled(direction, residual, 1);
  }
  return weights;
}
