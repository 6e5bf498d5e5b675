import { addScaled, dot, norm } from './vectors';

/** The features that are not zero. Without `values`, each is 1. */
export interface SparseRow {
  columns: number[];
  values?: number[];
}

export interface Regression {
  /** How many columns there are. */
  width: number;
  /** scikit-learn's C: the weight of the data against the penalty. */
  c: number;
  /** Gives the two classes equal weight, as scikit-learn's `class_weight="balanced"`. */
  balanced: boolean;
  /** The length of the gradient at which to stop. */
  tolerance: number;
}

type Labels = ArrayLike<number>;

const MOST_STEPS = 100;

/**
 * Minimises ½‖w‖² + C · Σ log loss by Newton's method, solving each step by conjugate gradients.
 * Gives the coefficients and, last, the intercept, which is not penalised.
 */
export function fitLogistic(rows: SparseRow[], labels: Labels, options: Regression): Float64Array {
  const { width, c, balanced, tolerance } = options;
  const n = rows.length;
  const ones = rows.reduce((count, _, i) => count + labels[i]!, 0);
  const weights = rows.map((_, i) =>
    balanced ? (c * n) / (2 * (labels[i] ? ones : n - ones)) : c,
  );

  /** penalty(v) + Xᵀ·perRow, the shape of both the gradient and a product with the Hessian. */
  const gather = (vector: Float64Array, perRow: (i: number) => number): Float64Array => {
    const result = vector.slice();
    result[width] = 0;
    for (let i = 0; i < n; i++) {
      const { columns, values } = rows[i]!;
      const amount = perRow(i);
      for (let k = 0; k < columns.length; k++)
        result[columns[k]!]! += values ? amount * values[k]! : amount;
      result[width] += amount;
    }
    return result;
  };
  const at = (
    point: Float64Array,
  ): { point: Float64Array; chances: number[]; gradient: Float64Array } => {
    const chances = rows.map((row) => probability(point, row));
    return {
      point,
      chances,
      gradient: gather(point, (i) => weights[i]! * (chances[i]! - labels[i]!)),
    };
  };

  let here = at(new Float64Array(width + 1));
  for (let step = 0; step < MOST_STEPS && norm(here.gradient) > tolerance; step++) {
    const { point, chances, gradient } = here;
    const curvatures = chances.map((p, i) => weights[i]! * p * (1 - p));
    const direction = solve((v) => gather(v, (i) => curvatures[i]! * score(v, rows[i]!)), gradient);
    // The step is halved until the gradient shrinks, which on this convex loss it must.
    for (let length = 1; length > 1e-6; length /= 2) {
      const moved = point.slice();
      addScaled(moved, direction, -length);
      here = at(moved);
      if (norm(here.gradient) < norm(gradient)) break;
    }
  }
  return here.point;
}

/** Each row's probability of class 1, from the fit that left out its fold. Nothing if a fit would see one class only. */
export function outOfFold(
  rows: SparseRow[],
  labels: Labels,
  folds: number[],
  options: Regression,
): number[] | undefined {
  const chances = new Array<number>(rows.length);
  for (const fold of new Set(folds)) {
    const training = [...rows.keys()].filter((i) => folds[i] !== fold);
    const known = training.map((i) => labels[i]!);
    if (!known.includes(0) || !known.includes(1)) return undefined;
    const fit = fitLogistic(
      training.map((i) => rows[i]!),
      known,
      options,
    );
    rows.forEach((row, i) => {
      if (folds[i] === fold) chances[i] = probability(fit, row);
    });
  }
  return chances;
}

function score(fit: Float64Array, { columns, values }: SparseRow): number {
  let total = fit[fit.length - 1]!;
  for (let k = 0; k < columns.length; k++)
    total += values ? fit[columns[k]!]! * values[k]! : fit[columns[k]!]!;
  return total;
}

function probability(fit: Float64Array, row: SparseRow): number {
  return 1 / (1 + Math.exp(-score(fit, row)));
}

/** Solves A·x = b roughly, and more finely as b nears zero (Nocedal and Wright, algorithm 7.1). */
function solve(multiply: (vector: Float64Array) => Float64Array, b: Float64Array): Float64Array {
  const goal = Math.min(0.1, Math.sqrt(norm(b))) * norm(b);
  const x = new Float64Array(b.length);
  const residual = b.slice();
  const direction = b.slice();
  let squared = dot(residual, residual);
  for (let step = 0; step < 2 * b.length && Math.sqrt(squared) > goal; step++) {
    const product = multiply(direction);
    const length = squared / dot(direction, product);
    addScaled(x, direction, length);
    addScaled(residual, product, -length);
    const next = dot(residual, residual);
    for (let i = 0; i < b.length; i++)
      direction[i] = residual[i]! + (next / squared) * direction[i]!;
    squared = next;
  }
  return x;
}
