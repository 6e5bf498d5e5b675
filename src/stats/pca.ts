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

interface Eigenpair {
  value: number;
  vector: Float64Array;
}

/** Variance below this share of the rows' mean square is rounding error. */
const NEGLIGIBLE = 1e-14;
const EXHAUSTED = 1e-12;

/**
 * Small data may have two equal variances, which one iteration cannot tell apart, so each component
 * gets its own. Past this many values they share one, and stop at a residual that no chart shows.
 */
const LARGE = 1e6;

/** The leading principal components of centred, unscaled rows. */
export function pca(rows: Vector[], count: number): Pca {
  const width = rows[0]!.length;
  const { mean, centred, squares } = centre(rows, width);
  const degrees = Math.max(1, rows.length - 1);
  const totalVariance = squares / degrees;
  const floor = NEGLIGIBLE * (totalVariance + dot(mean, mean));
  const covariance = (vector: Float64Array): Float64Array =>
    scaled(scatterTimes(centred, vector), 1 / degrees);

  const large = centred.length > LARGE;
  const random = seededRandom('pca');
  const components: Float64Array[] = [];
  const variances: number[] = [];
  let left = totalVariance;
  while (components.length < count) {
    const wanted = {
      count: large ? count - components.length : 1,
      residual: large ? 1e-3 : EXHAUSTED,
    };
    const pairs =
      left > floor
        ? largestEigenpairs(covariance, width, components, random, wanted)
        : [{ value: 0, vector: new Float64Array(width) }];
    for (const { value, vector } of pairs.filter((pair, i) => i === 0 || pair.value > floor)) {
      const largest = vector.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
      components.push(scaled(vector, Math.sign(largest)));
      variances.push(value);
      left = components.length < width ? left - value : 0;
    }
  }
  return { mean, components, variances, totalVariance: totalVariance > floor ? totalVariance : 0 };
}

export function project({ mean, components }: Pca, row: Vector): number[] {
  return components.map((component) => {
    let total = 0;
    for (let j = 0; j < mean.length; j++) total += component[j]! * (row[j]! - mean[j]!);
    return total;
  });
}

/** The rows end to end, with rows of zeros to make their number a multiple of four. */
function centre(
  rows: Vector[],
  width: number,
): { mean: Float64Array; centred: Float64Array; squares: number } {
  const mean = new Float64Array(width);
  const centred = new Float64Array(4 * Math.ceil(rows.length / 4) * width);
  for (const row of rows) addScaled(mean, row, 1 / rows.length);
  let squares = 0;
  for (let i = 0; i < rows.length; i++) {
    const [row, own] = [rows[i]!, centred.subarray(i * width, (i + 1) * width)];
    for (let j = 0; j < width; j++) own[j] = row[j]! - mean[j]!;
    squares += dot(own, own);
  }
  return { mean, centred, squares };
}

/** XᵀX·vector. Four rows at a time keep the processor busy while each sum waits for its last. */
function scatterTimes(x: Float64Array, vector: Float64Array): Float64Array {
  const width = vector.length;
  const product = new Float64Array(width);
  for (let p = 0; p < x.length; p += 4 * width) {
    const q = p + width;
    const r = q + width;
    const s = r + width;
    let sumP = 0;
    let sumQ = 0;
    let sumR = 0;
    let sumS = 0;
    for (let j = 0; j < width; j++) {
      const value = vector[j]!;
      sumP += x[p + j]! * value;
      sumQ += x[q + j]! * value;
      sumR += x[r + j]! * value;
      sumS += x[s + j]! * value;
    }
    for (let j = 0; j < width; j++)
      product[j]! += sumP * x[p + j]! + sumQ * x[q + j]! + sumR * x[r + j]! + sumS * x[s + j]!;
  }
  return product;
}

/**
 * Lanczos iteration, at right angles to `found`. It needs a few dozen products with the
 * covariance, where forming and decomposing that matrix takes as long as several hundred.
 */
function largestEigenpairs(
  multiply: (vector: Float64Array) => Float64Array,
  width: number,
  found: Float64Array[],
  random: Random,
  { count, residual }: { count: number; residual: number },
): Eigenpair[] {
  const basis: Float64Array[] = [];
  const orthogonalise = (vector: Float64Array): Float64Array => {
    // Twice, since once leaves rounding errors that grow.
    for (const other of [...found, ...basis, ...found, ...basis])
      addScaled(vector, other, -dot(vector, other));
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
      basis.length + found.length >= width || rest <= EXHAUSTED * Math.max(...diagonal);
    if (exhausted || basis.length % Math.ceil(basis.length / 16) === 0) {
      const ritz = largestOfTridiagonal(diagonal, beside, exhausted ? 1 : count);
      if (
        exhausted ||
        (ritz.length === count &&
          ritz.every(({ value, vector }) => rest * Math.abs(vector.at(-1)!) <= residual * value))
      ) {
        return ritz.map(({ value, vector: weights }) => {
          const vector = new Float64Array(width);
          basis.forEach((direction, i) => addScaled(vector, direction, weights[i]!));
          return { value, vector };
        });
      }
    }
    beside.push(rest);
  }
}

function largestOfTridiagonal(diagonal: number[], beside: number[], count: number): Eigenpair[] {
  const matrix = Matrix.diag(diagonal);
  beside.forEach((value, i) => matrix.set(i, i + 1, value).set(i + 1, i, value));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  return realEigenvalues
    .map((value, i) => ({ value, vector: Float64Array.from(eigenvectorMatrix.getColumn(i)) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, count);
}
