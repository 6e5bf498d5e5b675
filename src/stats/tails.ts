// Two-sided tail areas, by the series and continued fraction of Abramowitz and Stegun, chapter 26.

/** R's `2 * pnorm(-abs(z))`. */
export function normalTail(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp(-0.5 * x * x) / Math.sqrt(2 * Math.PI);
  if (x > 3) {
    let fraction = x;
    for (let k = 200; k > 0; k--) fraction = x + k / fraction;
    return (2 * density) / fraction;
  }
  let series = 0;
  for (let k = 1, term = x; term > 1e-18; k += 2, term *= (x * x) / k) series += term;
  return 1 - 2 * density * series;
}

/** R's `2 * pt(-abs(t), degrees)`, for whole degrees, to within 1e-14. */
export function studentTail(t: number, degrees: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(degrees));
  const [odd, cosine] = [degrees % 2, Math.cos(angle)];
  let series = 0;
  for (let k = odd, term = cosine ** odd; k <= degrees - 2; k += 2) {
    series += term;
    term *= (cosine * cosine * (k + 1)) / (k + 2);
  }
  const inside = Math.sin(angle) * series;
  return Math.max(0, 1 - (odd ? (2 / Math.PI) * (angle + inside) : inside));
}
