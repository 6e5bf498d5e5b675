import { EMBEDDER } from '../../src/models/catalogue';
import { seededRandom } from '../../src/stats/random';

export function normal(random) {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** The share of seeds for which `trial` is true. */
export function rate(seeds, trial) {
  return (
    Array.from({ length: seeds }, (_, seed) => trial(seededRandom('trial', seed), seed)).filter(
      Boolean,
    ).length / seeds
  );
}

/**
 * A free-association run whose embeddings are noise around a centre for each image, with the
 * groups moved apart by the vector `first` or `second`. The noise has a total variance of 0.5.
 */
export function plantedRun(
  random,
  { first = [], second = [], domains = 1, images = 4, repeats = 10, width = 16 } = {},
) {
  const log = [];
  const centres = Array.from({ length: images }, () =>
    Array.from({ length: width }, () => 0.15 * normal(random)),
  );
  for (let domain = 0; domain < domains; domain++) {
    for (const [order, difference] of Object.entries({ first, second })) {
      for (const [group, sign] of [
        ['a', 0.5],
        ['b', -0.5],
      ]) {
        for (let i = 0; i < images * repeats; i++) {
          const [image, repeat] = [i % images, Math.floor(i / images)];
          const blanks = ['o', 'p', 'q', 'c', 'd', 'e', `word${log.length}`];
          const cell = {
            image: `image ${image}`,
            domain: `domain ${domain}`,
            group,
            order,
            condition: '',
            temperature: 0.7,
          };
          const vector = centres[image].map(
            (centre, j) =>
              centre + sign * (difference[j] ?? 0) + Math.sqrt(0.5 / width) * normal(random),
          );
          const words = blanks.join(', ');
          log.push(
            entry(
              'subject',
              { step: 'respond', cell, repeat },
              { kind: 'generate', prompt: { messages: [] } },
              { text: '', cutOff: false, blanks },
            ),
            entry(
              'embedder',
              { step: 'embed', cell: { words } },
              { kind: 'embed', text: words },
              { vector },
            ),
          );
        }
      }
    }
  }
  const run = { design: { study: 'association' }, manifest: { models: { embedder: EMBEDDER } } };
  return { kind: 'run', name: 'planted', run, log };
}

function entry(role, address, question, reply) {
  return {
    key: '',
    role,
    address,
    question,
    reply: { kind: question.kind, ...reply },
    backend: 'none',
  };
}
