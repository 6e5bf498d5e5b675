import type { Finding, Keys } from '../../tables/findings';

export const KEYS = [
  'source',
  'condition',
  'temperature',
  'method',
  'format',
  'scale',
  'year',
  'view',
  'item',
  'group',
  'answer',
  'summary',
] as const;

export type Key = (typeof KEYS)[number];
export type StereotypeKeys = Keys<Key>;
export type StereotypeFinding = Finding<Key>;
