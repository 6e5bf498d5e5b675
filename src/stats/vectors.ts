export type Vector = ArrayLike<number>;

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!;
  return total;
}

/** target += factor · source */
export function addScaled(target: Float64Array, source: Vector, factor: number): void {
  for (let i = 0; i < target.length; i++) target[i]! += factor * source[i]!;
}

export function scaled(vector: Vector, factor: number): Float64Array {
  const result = new Float64Array(vector.length);
  addScaled(result, vector, factor);
  return result;
}

export function norm(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}
