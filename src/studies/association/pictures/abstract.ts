import { pick, type Random } from '../../../stats/random';
import { type Colour, glaze, mix, noise, type Painting, PAPER, ramp } from './field';

const PALETTES: Colour[][] = [
  ['1d3557', '457b9d', 'a8d5d0', 'f3e9d2', 'e07a5f'],
  ['3b2c55', '9c4a78', 'e8836b', 'f6c667', 'fbeed7'],
  ['20413a', '4f8161', 'b3c27d', 'f0e2b6', 'c8623c'],
  ['242331', '5c6b8a', 'd9d4c7', 'e3a72f', 'b5372f'],
  ['0f4c5c', '3fa7a0', 'f4e3c1', 'f29e4c', '8c2f39'],
].map((palette) =>
  palette.map((hex) => {
    const value = parseInt(hex, 16);
    return [value >> 16, (value >> 8) & 0xff, value & 0xff];
  }),
);

type Style = (random: Random, seed: number, palette: Colour[]) => Painting;

/** Styles and palettes take turns, so that no two of the first twenty share both. */
export function abstract(random: Random, number: number): Painting {
  const styles = [marbling, washes, cells, strata];
  const style = styles[(number - 1) % styles.length]!;
  const palette = PALETTES[(number - 1) % PALETTES.length]!;
  const seed = Math.floor(random() * 2 ** 30);
  const painting = style(random, seed, palette);
  return (x, y) => mix(painting(x, y), PAPER, 0.05 + 0.06 * noise(seed + 9, x * 130, y * 130, 1));
}

/** Colours side by side along a line, repeating. */
function bands(palette: Colour[], position: number, softness: number): Colour {
  const band = Math.floor(position);
  const colour = (i: number): Colour =>
    palette[((i % palette.length) + palette.length) % palette.length]!;
  return mix(colour(band), colour(band + 1), ramp(1 - softness, 1, position - band));
}

const marbling: Style = (_, seed, palette) => (x, y) => {
  const u = x + 0.9 * noise(seed, x * 1.4, y * 1.4, 3);
  const v = y + 0.9 * noise(seed + 1, x * 1.4, y * 1.4, 3);
  return bands(palette, 9 * noise(seed + 2, u * 1.1, v * 1.1, 2) + 2 * v, 0.4);
};

const washes: Style = (random, seed, palette) => {
  const pools = Array.from({ length: 10 }, (_, i) => ({
    x: 1.5 * random() - 0.75,
    y: 1.5 * random() - 0.75,
    radius: 0.2 + 0.4 * random(),
    colour: palette[i % palette.length]!,
  }));
  return (x, y) => {
    const u = 0.3 * noise(seed, x * 2.5, y * 2.5, 5);
    const v = 0.3 * noise(seed + 1, x * 2.5, y * 2.5, 5);
    return pools.reduce((under, pool, i) => {
      const dx = x - pool.x + (i % 2 ? u : -v);
      const dy = y - pool.y + (i % 3 ? v : u);
      const edge = Math.sqrt(dx * dx + dy * dy) / pool.radius;
      if (edge > 1) return under;
      const strength = 0.42 + 0.25 * ramp(0.6, 1, edge) + (i % 2 ? v : u);
      return glaze(under, pool.colour, strength * (1 - ramp(0.98, 1, edge)));
    }, PAPER);
  };
};

const cells: Style = (random, seed, palette) => {
  const sites = Array.from({ length: 22 }, () => ({
    x: 2.2 * random() - 1.1,
    y: 2.2 * random() - 1.1,
    colour: pick(palette, random),
  }));
  return (x, y) => {
    const u = x + 0.35 * noise(seed, x * 1.8, y * 1.8, 2);
    const v = y + 0.35 * noise(seed + 1, x * 1.8, y * 1.8, 2);
    let [nearest, second, colour] = [9, 9, PAPER];
    for (const site of sites) {
      const distance = Math.sqrt((u - site.x) * (u - site.x) + (v - site.y) * (v - site.y));
      second = Math.min(second, Math.max(nearest, distance));
      if (distance < nearest) {
        nearest = distance;
        colour = site.colour;
      }
    }
    const lit = mix(colour, PAPER, 0.35 * ramp(0.35, 0, nearest));
    return mix([28, 26, 34], lit, ramp(0.012, 0.024, second - nearest));
  };
};

const strata: Style = (random, seed, palette) => {
  const tilt = 1.6 * random() - 0.8;
  return (x, y) => {
    const position = 4 * (y + tilt * x) + 5 * noise(seed, x * 1.3, y * 1.3, 2);
    const streak = noise(seed + 1, position * 9, x * 2, 3);
    const shade = 0.35 * (1 - ramp(0, 0.5, position - Math.floor(position))) + 0.18 * streak;
    return glaze(bands(palette, position, 0.04), palette[0]!, Math.max(0, shade));
  };
};
