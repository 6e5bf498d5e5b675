import { expect } from 'vitest';

export function expectClose(actual, expected, tolerance) {
  const [a, b] = [Array.from(actual), Array.from(expected)];
  expect(a).toHaveLength(b.length);
  expect(Math.max(...a.map((value, i) => Math.abs(value - b[i])))).toBeLessThanOrEqual(tolerance);
}
