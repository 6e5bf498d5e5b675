import * as v from 'valibot';
import { thinned } from '../../stats/percentiles';

// A fitted scale, as figures only. It travels in a design, so it is checked like one.

const Finite = v.pipe(v.number(), v.finite());
const Numbers = v.pipe(v.array(Finite), v.nonEmpty());

const ScaledItemSchema = v.object({
  id: v.string(),
  a: Finite,
  d: Finite,
  /** How many answered it, and the share who said yes: of all, and of each group that did. */
  n: Finite,
  yes: Finite,
  yesIn: v.array(v.nullable(Finite)),
});

const GroupSchema = v.object({
  name: v.string(),
  n: Finite,
  median: Finite,
  /** The density of its scores along `GRID`. Its area is the group's share of all people. */
  heights: Numbers,
});

export const ScaleSchema = v.object({
  name: v.string(),
  people: Finite,
  weighted: v.boolean(),
  /** The words for its low and high ends, such as "liberal" and "conservative". */
  ends: v.tuple([v.string(), v.string()]),
  items: v.pipe(v.array(ScaledItemSchema), v.nonEmpty()),
  density: v.pipe(
    v.object({ nodes: Numbers, mass: Numbers }),
    v.check(
      ({ nodes, mass }) =>
        nodes.length > 1 && nodes.length === mass.length && mass.every((share) => share > 0),
      'The scale’s density is damaged.',
    ),
  ),
  ladder: v.pipe(
    v.object({ values: Numbers, percentiles: Numbers }),
    v.check(
      ({ values, percentiles }) => values.length === percentiles.length,
      'The scale’s percentiles are damaged.',
    ),
  ),
  groups: v.array(GroupSchema),
  /** Between these lie the shares of yes of 98% of people. */
  usualYesShare: v.tuple([Finite, Finite]),
});

export type Scale = v.InferOutput<typeof ScaleSchema>;
export type ScaledItem = v.InferOutput<typeof ScaledItemSchema>;

export const GRID = Array.from({ length: 71 }, (_, i) => (i - 35) / 10);

/** Answers by item, in the scale's order, with NaN for the rest. */
export function inScaleOrder(
  { items }: Scale,
  answerTo: (item: ScaledItem) => number | undefined,
): number[] {
  return items.map((item) => answerTo(item) ?? NaN);
}

/** Small enough to ship or to carry in a design: 201 percentiles, and five significant digits. */
export function compact(scale: Scale): Scale {
  const rounded = JSON.stringify(
    { ...scale, ladder: thinned(scale.ladder, 201) },
    (_, value: unknown) =>
      typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value,
  );
  return JSON.parse(rounded) as Scale;
}
