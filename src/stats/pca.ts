import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { type Random, seededRandom } from './random';
import { addScaled, dot, norm, scaled, type Vector } from './vectors';

export interface Pca {
  mean: Float64Array;
  /** Of unit length, each with its largest loading positive. All zero where no variance is left. */
  components: Float64Array[];
  /** With n − 1. */
  variances: number[];
  totalVariance: number;
}

/** Variance below this share of the rows' mean square is rounding error. */
const NEGLIGIBLE = 1e-14;
const RESIDUAL = 1e-12;
const CHECK_EVERY = 8;

/** The leading principal components of centred, unscaled rows. */
export function pca(rows: Vector[], count: number): Pca {
  const width = rows[0]!.length;
  const mean = new Float64Array(width);
  for (const row of rows) addScaled(mean, row, 1 / rows.length);
  const centred = rows.map((row) => mean.map((centre, j) => row[j]! - centre));
  const degrees = Math.max(1, rows.length - 1);
  const totalVariance = centred.reduce((total, row) => total + dot(row, row), 0) / degrees;
  const floor = NEGLIGIBLE * (totalVariance + dot(mean, mean));

  const covariance = (vector: Vector): Float64Array => {
    const product = new Float64Array(width);
    for (const row of centred) addScaled(product, row, dot(row, vector) / degrees);
    return product;
  };
  const random = seededRandom('pca');
  const components: Float64Array[] = [];
  const variances: number[] = [];
  let left = totalVariance;
  while (components.length < count) {
    const { value, vector } =
      left > floor
        ? largestEigenpair(covariance, width, components, random)
        : { value: 0, vector: new Float64Array(width) };
    const largest = vector.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    components.push(scaled(vector, Math.sign(largest)));
    variances.push(value);
    left = components.length < width ? left - value : 0;
  }
  return { mean, components, variances, totalVariance: totalVariance > floor ? totalVariance : 0 };
}

export function project({ mean, components }: Pca, row: Vector): number[] {
  const centred = mean.map((centre, j) => row[j]! - centre);
  return components.map((component) => dot(component, centred));
}

/**
 * Lanczos iteration, at right angles to `found`. It needs a few dozen products with the
 * covariance, where forming and decomposing that matrix takes as long as several hundred.
 */
function largestEigenpair(
  multiply: (vector: Vector) => Float64Array,
  width: number,
  found: Float64Array[],
  random: Random,
): { value: number; vector: Float64Array } {
  const basis: Float64Array[] = [];
  const orthogonalise = (vector: Float64Array): Float64Array => {
    // Twice, since once leaves rounding errors that grow.
    for (const other of [...found, ...basis, ...found, ...basis]) {
      addScaled(vector, other, -dot(vector, other));
    }
    return vector;
  };
  const diagonal: number[] = [];
  const beside: number[] = [];
  let next = orthogonalise(Float64Array.from({ length: width }, () => random() - 0.5));
  for (;;) {
    const current = scaled(next, 1 / norm(next));
    basis.push(current);
    next = multiply(current);
    diagonal.push(dot(next, current));
    const rest = norm(orthogonalise(next));
    const exhausted =
      basis.length + found.length >= width || rest <= RESIDUAL * Math.max(...diagonal);
    if (exhausted || basis.length % CHECK_EVERY === 0) {
      const { value, weights } = largestOfTridiagonal(diagonal, beside);
      if (exhausted || rest * Math.abs(weights.at(-1)!) <= RESIDUAL * value) {
        const vector = new Float64Array(width);
        basis.forEach((direction, i) => addScaled(vector, direction, weights[i]!));
        return { value, vector };
      }
    }
    beside.push(rest);
  }
}

function largestOfTridiagonal(
  diagonal: number[],
  beside: number[],
): { value: number; weights: number[] } {
  const matrix = Matrix.diag(diagonal);
  beside.forEach((value, i) => matrix.set(i, i + 1, value).set(i + 1, i, value));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  const value = Math.max(...realEigenvalues);
  return { value, weights: eigenvectorMatrix.getColumn(realEigenvalues.indexOf(value)) };
}
