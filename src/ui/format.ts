import type { Estimate } from '../stats/estimate';

export type Format = (value: number) => string;

/** With a true minus sign, and none on a value that rounds to zero. */
export function decimals(places: number): Format {
  return (value) =>
    value
      .toFixed(places)
      .replace(/^-(?=[0.]*$)/, '')
      .replace('-', '−');
}

export const percent: Format = (share) => `${decimals(0)(100 * share)}%`;

/** Such as "21st". */
export const ordinal: Format = (value) => {
  const whole = Math.round(value);
  const rule = new Intl.PluralRules('en', { type: 'ordinal' }).select(whole);
  return `${whole}${{ one: 'st', two: 'nd', few: 'rd' }[rule as string] ?? 'th'}`;
};

export function withInterval({ value, low, high }: Partial<Estimate>, format: Format): string {
  if (value === undefined) return 'no value';
  if (low === undefined || high === undefined) return format(value);
  return `${format(value)} (95% interval ${format(low)} to ${format(high)})`;
}

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? noun : plural}`;
}

export function list(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

export function bytes(size: number): string {
  return size >= 995e6 ? `${(size / 1e9).toFixed(1)} GB` : `${Math.round(size / 1e6)} MB`;
}

export function duration(seconds: number): string {
  if (seconds < 50) return 'under a minute';
  const minutes = Math.round(seconds / 60);
  return `about ${minutes < 100 ? count(minutes, 'minute') : count(Math.round(minutes / 60), 'hour')}`;
}

export function day(timestamp: string): string {
  return new Date(timestamp).toLocaleDateString('en-GB', { dateStyle: 'long' });
}
