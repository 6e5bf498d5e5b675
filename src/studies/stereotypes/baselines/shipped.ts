import { type Answer, NO_SETTING, type Pair, rowsOf } from '../answers';
import { FOUNDATION_ITEMS } from '../items';
import anes from './anes.json';
import mfq from './mfq.json';
import published from './published.json';

// docs/stereotypes.md says where each figure comes from. Every pair is Republicans, then Democrats.

export const PARTIES: Pair<string> = ['Republican', 'Democrat'];
export const ANES_SOURCE = 'ANES';
export const MFQ_SOURCE = 'MFQ';
const PLACEMENTS_SOURCE = 'ANES placements';
const MFQ_POINTS = 6;

type ByYear = Record<string, number[][]>;
const ANES = new Map<string, { own: ByYear; placed: ByYear }>(Object.entries(anes));
const MFQ = new Map<string, number[]>(Object.entries(mfq));

export const YEARS = [...new Set([...ANES.values()].flatMap(({ own }) => Object.keys(own)))].sort();

/** The means and metrics that the paper prints. `doubtful` means disagree with its own metrics. */
export const PUBLISHED: Record<
  string,
  Record<
    string,
    {
      means: (number | null)[];
      doubtful?: boolean;
      gamma?: number;
      epsilonR?: number;
      epsilonD?: number;
      kappa?: number;
    }
  >
> = published;

export function shippedPoints(item: string): number | undefined {
  if (MFQ.has(item) || Object.values(FOUNDATION_ITEMS).flat().includes(item)) return MFQ_POINTS;
  return Object.values(ANES.get(item)?.own ?? {})[0]?.[0]?.length;
}

export function foundationMeans(item: string): Pair<number> | undefined {
  return MFQ.get(item) as Pair<number> | undefined;
}

/** People's own positions, or where they placed the parties, year by year. */
export function anesRows(item: string, view: Answer['view']): Answer[] {
  const [source, years] =
    view === 'own'
      ? [ANES_SOURCE, ANES.get(item)?.own]
      : [PLACEMENTS_SOURCE, ANES.get(item)?.placed];
  return Object.entries(years ?? {}).flatMap(([year, pair]) =>
    pair.flatMap((counts, i) =>
      rowsOf(counts, { ...NO_SETTING, source, year, item, view, group: PARTIES[i]! }),
    ),
  );
}
