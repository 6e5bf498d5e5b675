/** `Map.groupBy`, which Node 20 lacks. Groups keep the order of their first item. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Numbers each distinct value from 0, in order of first appearance. */
export class Numbering<T> {
  private readonly numbers = new Map<T, number>();

  get size(): number {
    return this.numbers.size;
  }

  of(value: T): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
    return this.numbers.get(value)!;
  }
}
