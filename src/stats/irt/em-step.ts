import { type Curve, type Density, type Responses, Scorer, softplus } from './scale';

/** What one pass over the people expects of each item, given their posteriors. */
export interface Expected {
  logLikelihood: number;
  /** The weight of all people at each node. */
  people: Float64Array;
  /** By item: the weight answering at each node, of those saying yes, and their weight times x. */
  answering: Float64Array[];
  yes: Float64Array;
  yesTimesX: Float64Array;
}

/** The logistic model needs only two sums of those who say yes, not their number at each node. */
export function expectation(
  { values, people, items }: Responses,
  weights: Float64Array,
  curves: Curve[],
  density: Density,
): Expected {
  const scorer = new Scorer(curves, density);
  const nodes = Float64Array.from(density.nodes);
  const all = new Float64Array(nodes.length);
  const absent = curves.map(() => new Float64Array(nodes.length));
  const [yes, yesTimesX] = [new Float64Array(items), new Float64Array(items)];
  let logLikelihood = 0;

  for (let i = 0; i < people; i++) {
    const answers = values.subarray(i * items, (i + 1) * items);
    const shares = scorer.posterior(answers);
    const weight = weights[i]!;
    logLikelihood += weight * scorer.logLikelihood;
    let weightedMean = 0;
    for (let k = 0; k < nodes.length; k++) {
      all[k]! += shares[k]! *= weight;
      weightedMean += shares[k]! * nodes[k]!;
    }
    for (let j = 0; j < items; j++) {
      const q = answers[j]!;
      if (q >= 0) {
        yes[j]! += q * weight;
        yesTimesX[j]! += q * weightedMean;
      } else {
        const own = absent[j]!;
        for (let k = 0; k < nodes.length; k++) own[k]! += shares[k]!;
      }
    }
  }
  const answering = absent.map((own) => own.map((weight, k) => Math.max(0, all[k]! - weight)));
  return { logLikelihood, people: all, answering, yes, yesTimesX };
}

const NEWTON_STEPS = 3;
const LONGEST_STEP = 1;

/** A few capped Newton steps for one item. `precision` is that of a normal prior on a and d. */
export function improved(
  curve: Curve,
  j: number,
  { answering, yes, yesTimesX }: Expected,
  nodes: number[],
  precision: number,
): Curve {
  const counts = answering[j]!;
  const height = ({ a, d }: Curve): number =>
    nodes.reduce(
      (total, x, k) => total - counts[k]! * softplus(a * x + d),
      a * yesTimesX[j]! + d * yes[j]! - 0.5 * precision * (a * a + d * d),
    );

  let { a, d } = curve;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [ga, gd] = [yesTimesX[j]! - precision * a, yes[j]! - precision * d];
    let [haa, had, hdd] = [precision + 1e-9, 0, precision + 1e-9];
    for (let k = 0; k < nodes.length; k++) {
      const [x, count] = [nodes[k]!, counts[k]!];
      const chance = 1 / (1 + Math.exp(-(a * x + d)));
      const spread = count * chance * (1 - chance);
      ga -= count * chance * x;
      gd -= count * chance;
      haa += spread * x * x;
      had += spread * x;
      hdd += spread;
    }
    const determinant = haa * hdd - had * had;
    const [da, dd] = [(hdd * ga - had * gd) / determinant, (haa * gd - had * ga) / determinant];
    const length = Math.hypot(da, dd);
    if (!(length > 1e-9)) break;
    let size = Math.min(1, LONGEST_STEP / length);
    // Far from the top, a Newton step can overshoot.
    if (length > 0.3) {
      const before = height({ a, d });
      while (size > 1e-6 && height({ a: a + size * da, d: d + size * dd }) < before) size /= 2;
    }
    a += size * da;
    d += size * dd;
    if (length < 1e-2) break;
  }
  return { a, d };
}
