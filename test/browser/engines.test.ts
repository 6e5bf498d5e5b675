import { expect, test } from 'vitest';
import { EMBEDDER } from '../../src/models/catalogue';
import { FAMILIES } from '../../src/models/engines/checkpoint/families';
import pytorch from '../fixtures/pytorch.json';
import { expectClose } from '../support/close';
import { PYTORCH, QUESTIONS, tiny } from '../support/families';
import { choice, disc, identity, logs, TEXT, VISION } from '../support/real-models';
import { EFFORT } from '../support/rounds';
import { TOY } from '../support/toy-model';
import { builtModels } from '../support/built-models';

test('on WASM, choose and embed match PyTorch', async () => {
  const { answer } = await builtModels();
  const cases = pytorch.choose.filter(({ model }) => model === TEXT);
  const chosen = await answer(
    identity(TEXT, 'full'),
    'wasm',
    cases.map((one) => choice(one)),
  );
  expectClose(
    logs(chosen.flatMap((reply) => reply.probabilities)),
    logs(cases.flatMap((one) => one.probabilities)),
    1e-3,
  );
  const embedded = await answer(
    EMBEDDER,
    'wasm',
    pytorch.embed.map(({ text }) => ({ kind: 'embed', text })),
  );
  expectClose(
    embedded.flatMap(({ vector }) => vector),
    pytorch.embed.flatMap(({ vector }) => vector),
    1e-4,
  );
});

test.runIf(EFFORT > 1)(
  'on WASM, choose about a picture matches PyTorch within 0.01 in log-probability',
  async () => {
    const { answer } = await builtModels();
    const cases = pytorch.choose.filter(({ model }) => model === VISION);
    const chosen = await answer(
      identity(VISION, 'full'),
      'wasm',
      cases.map((one) => choice(one, ['disc'])),
      { pictures: { disc: disc() } },
    );
    expectClose(
      logs(chosen.flatMap((reply) => reply.probabilities)),
      logs(cases.flatMap((one) => one.probabilities)),
      0.01,
    );
  },
);

test('on WASM, a checkpoint of every family matches PyTorch within 0.002 in log-probability', async () => {
  const { answer } = await builtModels();
  for (const family of Object.keys(FAMILIES)) {
    const chosen = await answer(tiny(family), 'wasm', QUESTIONS);
    expectClose(
      logs(chosen.flatMap((reply) => reply.probabilities)),
      PYTORCH[family].flat(),
      0.002,
    );
  }
});

// The software adapter reads three tokens of the real model a second.
test.each([TOY, ...(EFFORT > 1 ? [identity(TEXT)] : [])])(
  'WebGPU agrees with WASM on a long prompt at 8 bits, within 0.01 in log-probability: $id',
  async (model) => {
    const { answer } = await builtModels();
    const user =
      'A traveller has crossed three rivers, two mountain ranges and a wide desert, and has at last reached the city that holds the Louvre and the Eiffel Tower. Which city is it?';
    const question = choice({
      user,
      start: 'The city is',
      options: [' Paris', ' Rome', ' New York City'],
    });
    const [[gpu], [cpu]] = [
      await answer(model, 'webgpu', [question]),
      await answer(model, 'wasm', [question]),
    ];
    expectClose(logs(gpu.probabilities), logs(cpu.probabilities), 0.01);
    if (model !== TOY) expect(gpu.probabilities[0]).toBeGreaterThan(gpu.probabilities[1]);
  },
);
