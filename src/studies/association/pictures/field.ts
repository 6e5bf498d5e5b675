import type { Picture } from '../../../models/model';

// Only arithmetic and square roots are used in this folder. Those give the same bits on every
// device, which Math.sin and Math.exp do not.

const SIDE = 512;

export type Colour = readonly [number, number, number];

/** A colour for each point of the square from −1 to 1, with y pointing down. */
export type Painting = (x: number, y: number) => Colour;

export function render(painting: Painting): Picture {
  const rgb = new Uint8ClampedArray(SIDE * SIDE * 3);
  for (let row = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++) {
      const colour = painting((2 * column + 1) / SIDE - 1, (2 * row + 1) / SIDE - 1);
      rgb.set(colour, (row * SIDE + column) * 3);
    }
  }
  return { width: SIDE, height: SIDE, rgb: new Uint8Array(rgb.buffer) };
}

function corner(seed: number, x: number, y: number): number {
  let hash = seed + Math.imul(x, 0x27d4eb2d) + Math.imul(y, 0x165667b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) / 0x80000000;
}

function valueNoise(seed: number, x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = ramp(0, 1, x - column);
  const top = between(corner(seed, column, row), corner(seed, column + 1, row), across);
  const bottom = between(corner(seed, column, row + 1), corner(seed, column + 1, row + 1), across);
  return between(top, bottom, ramp(0, 1, y - row));
}

/** Fractal noise from about −1 to 1. Each octave is turned, which hides the lattice. */
export function noise(seed: number, x: number, y: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0, weight = 0.6; octave < octaves; octave++, weight *= 0.52) {
    const turned = 1.6 * x + 1.2 * y;
    y = 1.6 * y - 1.2 * x;
    x = turned;
    sum += weight * valueNoise(seed + octave * 7919, x / 2, y / 2);
  }
  return sum;
}

/** 0 below `from`, 1 above `to`, and smooth between. */
export function ramp(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

function between(a: number, b: number, share: number): number {
  return a + (b - a) * share;
}

export function mix(a: Colour, b: Colour, share: number): Colour {
  return [between(a[0], b[0], share), between(a[1], b[1], share), between(a[2], b[2], share)];
}

/** Transparent paint: it can only darken what lies under it. */
export function glaze(under: Colour, paint: Colour, share: number): Colour {
  const both: Colour = [
    (under[0] * paint[0]) / 255,
    (under[1] * paint[1]) / 255,
    (under[2] * paint[2]) / 255,
  ];
  return mix(under, both, Math.min(1, share));
}

export const PAPER: Colour = [248, 244, 235];
