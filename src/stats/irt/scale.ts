import type { Estimate } from '../estimate';

/** P(yes) = logistic(a·x + d). */
export interface Curve {
  a: number;
  d: number;
}

/** Where people lie, as masses that sum to 1 on equally spaced nodes. */
export interface Density {
  nodes: number[];
  mass: number[];
}

/** Row by row, a person a row: 1, 0, a share between them, or NaN for no answer. */
export interface Responses {
  values: Float64Array;
  people: number;
  items: number;
}

const REACH = 6;

/** More items make posteriors narrower, and the nodes must be close enough to follow them. */
export function normalDensity(items: number): Density {
  const count = items <= 60 ? 61 : 121;
  const nodes = Array.from({ length: count }, (_, k) => -REACH + (2 * REACH * k) / (count - 1));
  const heights = nodes.map((x) => Math.exp(-0.5 * x * x));
  const total = heights.reduce((sum, height) => sum + height);
  return { nodes, mass: heights.map((height) => height / total) };
}

export function chanceOfYes({ a, d }: Curve, x: number): number {
  return 1 / (1 + Math.exp(-(a * x + d)));
}

/** log(1 + eᶻ), which is −log P(no), without overflow. */
export function softplus(z: number): number {
  return Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));
}

/** Turns logs into shares in place, and gives the log of their sum. */
function normalise(logs: Float64Array): number {
  let top = -Infinity;
  for (let k = 0; k < logs.length; k++) if (logs[k]! > top) top = logs[k]!;
  let total = 0;
  for (let k = 0; k < logs.length; k++) {
    const below = logs[k]! - top;
    total += logs[k] = below < -25 ? 0 : Math.exp(below);
  }
  for (let k = 0; k < logs.length; k++) logs[k]! /= total;
  return top + Math.log(total);
}

/**
 * Scores people on frozen items. The posterior is the density × Π P^q (1 − P)^(1 − q). Its log is
 * x·Σqa − Σ softplus(a·x + d), up to a constant, so only the items left out cost a pass over the nodes.
 */
export class Scorer {
  /** softplus(a·x + d), by item and node. */
  private readonly costs: Float64Array[];
  private readonly base: Float64Array;
  private readonly nodes: Float64Array;
  private readonly shares: Float64Array;
  /** The log marginal likelihood of the answers last scored. */
  logLikelihood = 0;

  constructor(
    private readonly curves: Curve[],
    density: Density,
  ) {
    this.nodes = Float64Array.from(density.nodes);
    this.costs = curves.map(({ a, d }) => this.nodes.map((x) => softplus(a * x + d)));
    this.base = Float64Array.from(density.mass, Math.log);
    for (const cost of this.costs) cost.forEach((value, k) => (this.base[k]! -= value));
    this.shares = new Float64Array(this.nodes.length);
  }

  /** The posterior over the nodes, valid until the next call. */
  posterior(answers: ArrayLike<number>): Float64Array {
    const { curves, costs, nodes, shares } = this;
    shares.set(this.base);
    let slope = 0;
    let intercept = 0;
    for (let j = 0; j < curves.length; j++) {
      const q = answers[j]!;
      if (q >= 0) {
        slope += q * curves[j]!.a;
        intercept += q * curves[j]!.d;
      } else {
        const cost = costs[j]!;
        for (let k = 0; k < shares.length; k++) shares[k]! += cost[k]!;
      }
    }
    for (let k = 0; k < shares.length; k++) shares[k]! += slope * nodes[k]!;
    this.logLikelihood = intercept + normalise(shares);
    return shares;
  }

  /** The posterior mean, with the central 95% of the posterior. */
  score(answers: ArrayLike<number>): Required<Estimate> {
    const shares = this.posterior(answers);
    let value = 0;
    for (let k = 0; k < shares.length; k++) value += shares[k]! * this.nodes[k]!;
    return { value, low: this.quantile(0.025), high: this.quantile(0.975) };
  }

  /** Each node's share is spread evenly over its cell. */
  private quantile(share: number): number {
    const { nodes, shares } = this;
    let [k, below] = [0, 0];
    while (below + shares[k]! < share) below += shares[k++]!;
    return nodes[k]! + ((share - below) / shares[k]! - 0.5) * (nodes[1]! - nodes[0]!);
  }
}

/** lz = Σ(y − P)z / √(ΣP(1 − P)z²), with z = a·x + d (Drasgow, Levine and Williams, 1985). */
export function personFit(curves: Curve[], answers: ArrayLike<number>, x: number): number {
  let [misfit, variance] = [0, 0];
  curves.forEach((curve, j) => {
    if (!(answers[j]! >= 0)) return;
    const [z, chance] = [curve.a * x + curve.d, chanceOfYes(curve, x)];
    misfit += (answers[j]! - chance) * z;
    variance += chance * (1 - chance) * z * z;
  });
  return misfit / Math.sqrt(variance);
}
