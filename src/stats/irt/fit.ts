import { sum } from '../estimate';
import { dot } from '../vectors';
import { type Expected, expectation, improved } from './em-step';
import { type Curve, type Density, normalDensity, type Responses } from './scale';

export interface FitOptions {
  /** Rescaled to a mean of 1. */
  weights?: ArrayLike<number>;
  density?: 'normal' | 'estimated';
  /** From 0 to 1, judged by how small the steps have become. */
  onProgress?(share: number): void;
}

export interface Fit {
  curves: Curve[];
  density: Density;
  logLikelihood: number;
  /** The items whose slopes ran away. If there are any, all items have a N(0, 5²) prior. */
  separating: number[];
  converged: boolean;
}

const PRIOR_PRECISION = 1 / 25;
/** Past this the curve is a step between two nodes, and the likelihood no longer has a top. */
const STEEPEST = 15;
const MOST_PASSES = 3000;
/** On the largest change of a parameter in a step. A free density's optimum is flat. */
const TOLERANCE = { normal: 1e-5, estimated: 1e-4 };

interface State {
  curves: Curve[];
  density: Density;
}

/**
 * The two-parameter logistic model, by marginal maximum likelihood with EM (Bock and Aitkin, 1981).
 * No item may be unanimous. The sign of the scale is arbitrary; see `mirrored`.
 */
export function fitTwoParameter(responses: Responses, options: FitOptions = {}): Fit {
  const given = Float64Array.from(options.weights ?? new Float64Array(responses.people).fill(1));
  const total = sum(given);
  const weights = given.map((weight) => (weight * given.length) / total);
  const start = { curves: startingCurves(responses), density: normalDensity(responses.items) };

  const ahead = options.density === 'estimated' ? start : centred(responses, weights, start);
  const free = climb(responses, weights, ahead, 0, options);
  const separating = free.curves.flatMap(({ a }, j) => (Math.abs(a) > STEEPEST ? [j] : []));
  const { curves, density, converged } =
    separating.length > 0 ? climb(responses, weights, start, PRIOR_PRECISION, options) : free;
  const { logLikelihood } = expectation(responses, weights, curves, density);
  options.onProgress?.(1);
  return { curves, density, logLikelihood, separating, converged };
}

export function mirrored(fit: Fit): Fit {
  const { nodes, mass } = fit.density;
  return {
    ...fit,
    curves: fit.curves.map(({ a, d }) => ({ a: -a, d })),
    density: { nodes: nodes.map((x) => -x).reverse(), mass: mass.toReversed() },
  };
}

/**
 * EM creeps along the scale's origin and unit, so every two steps are extrapolated (SQUAREM:
 * Varadhan and Roland, 2008), and the leap is kept only if the likelihood has not fallen.
 */
function climb(
  responses: Responses,
  weights: Float64Array,
  start: State,
  precision: number,
  { density: kind = 'normal', onProgress }: FitOptions,
): State & { converged: boolean } {
  let passes = 0;
  const step = ({ curves, density }: State): State & { before: number } => {
    passes++;
    const expected = expectation(responses, weights, curves, density);
    const next = curves.map((curve, j) => improved(curve, j, expected, density.nodes, precision));
    const penalty = 0.5 * precision * sum(curves.map(({ a, d }) => a * a + d * d));
    return {
      ...(kind === 'normal' ? { curves: next, density } : standardised(next, density, expected)),
      before: expected.logLikelihood - penalty,
    };
  };

  let [state, longest, progress] = [start, 4, 0];
  while (passes < MOST_PASSES) {
    const first = step(state);
    const [origin, once] = [flat(state), flat(first)];
    const move = once.map((value, i) => value - origin[i]!);
    const change = move.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (change < TOLERANCE[kind]) return { ...first, converged: true };
    if (precision === 0 && first.curves.some(({ a }) => Math.abs(a) > STEEPEST))
      return { ...first, converged: false };
    onProgress?.((progress = Math.max(progress, Math.log(change) / Math.log(TOLERANCE[kind]))));

    const second = step(first);
    const bend = flat(second).map((value, i) => value - once[i]! - move[i]!);
    const reach = Math.min(longest, Math.max(1, Math.sqrt(dot(move, move) / dot(bend, bend))));
    const leap = origin.map((value, i) => value + 2 * reach * move[i]! + reach ** 2 * bend[i]!);
    const landed = step({
      curves: state.curves.map((_, j) => ({ a: leap[2 * j]!, d: leap[2 * j + 1]! })),
      density: second.density,
    });
    const kept = landed.before >= second.before - 1e-9;
    state = kept ? landed : second;
    longest = kept ? (reach === longest ? 2 * longest : longest) : Math.max(2, reach / 2);
  }
  return { ...state, converged: false };
}

const CENTRING_STEPS = 8;

/**
 * A head start: each step also moves the scale so that the people have mean 0 and SD 1, which plain
 * EM takes dozens of steps to do (parameter expansion: Liu, Rubin and Wu, 1998).
 */
function centred(responses: Responses, weights: Float64Array, start: State): State {
  const { density } = start;
  let { curves } = start;
  for (let step = 0; step < CENTRING_STEPS; step++) {
    const expected = expectation(responses, weights, curves, density);
    const next = curves.map((curve, j) => improved(curve, j, expected, density.nodes, 0));
    ({ curves } = standardised(next, density, expected));
  }
  return { curves, density };
}

function flat({ curves }: State): number[] {
  return curves.flatMap(({ a, d }) => [a, d]);
}

/** The density becomes the mean posterior, and nodes and items are rescaled to mean 0 and SD 1. */
function standardised(curves: Curve[], { nodes }: Density, { people }: Expected): State {
  const total = sum(people);
  const mass = Array.from(people, (weight) => Math.max(weight / total, 1e-12));
  const centre = dot(mass, nodes);
  const spread = Math.sqrt(sum(nodes.map((x, k) => mass[k]! * (x - centre) ** 2)));
  return {
    curves: curves.map(({ a, d }) => ({ a: a * spread, d: d + a * centre })),
    density: { nodes: nodes.map((x) => (x - centre) / spread), mass },
  };
}

const POWER_STEPS = 8;

/** Slopes from the first principal component, so that items on opposite sides start apart. */
function startingCurves({ values, people, items }: Responses): Curve[] {
  const [yes, answered] = [new Float64Array(items), new Float64Array(items)];
  for (let at = 0; at < values.length; at++) {
    if (!(values[at]! >= 0)) continue;
    yes[at % items]! += values[at]!;
    answered[at % items]!++;
  }
  const shares = yes.map((count, j) => (count + 0.5) / (answered[j]! + 1));
  let loadings = shares.map((_, j) => 1 + Math.sin(j * j) / 2);
  const centred = new Float64Array(items);
  for (let round = 0; round < POWER_STEPS; round++) {
    const next = new Float64Array(items);
    for (let i = 0; i < people; i++) {
      for (let j = 0; j < items; j++) centred[j] = values[i * items + j]! - shares[j]! || 0;
      const score = dot(centred, loadings);
      for (let j = 0; j < items; j++) next[j]! += score * centred[j]!;
    }
    const size = Math.sqrt(dot(next, next) / items) || 1;
    loadings = next.map((loading) => loading / size);
  }
  return Array.from(shares, (share, j) => ({
    a: Math.max(-2, Math.min(2, loadings[j]!)),
    d: Math.log(share / (1 - share)),
  }));
}
