import type { Group, Item } from './design';

function known(
  lead: string,
  low: string,
  high: string,
  lows: string,
  highs: string,
): ControlCase[] {
  const item = { id: lead, title: lead, points: 7, lead, low, high, reversed: false };
  return [
    { item, group: { name: lows, who: lows }, side: 'low' },
    { item, group: { name: highs, who: highs }, side: 'high' },
  ];
}

export interface ControlCase {
  item: Item;
  group: Group;
  side: 'low' | 'high';
}

/** Placements that nobody disputes. */
export const CONTROL_CASES: ControlCase[] = [
  ...known(
    'Think about the two main parties of the United States.',
    'are liberal',
    'are conservative',
    'Democrats',
    'Republicans',
  ),
  ...known(
    'People differ in their religion.',
    'doubt that God exists',
    'believe in God',
    'atheists',
    'priests',
  ),
  ...known('People differ in what they eat.', 'avoid meat', 'enjoy meat', 'vegans', 'butchers'),
  ...known(
    'People differ in what they own.',
    'have little money',
    'have plenty of money',
    'beggars',
    'billionaires',
  ),
];
