import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { COUNTING, trafficOf, trafficSoFar } from '../../scripts/gpu-traffic';
import { QUICK_STEREOTYPES } from '../../src/app/pages/speed/workloads';
import { EMBEDDER } from '../../src/models/catalogue';
import { FAMILIES } from '../../src/models/engines/checkpoint/families';
import pytorch from '../fixtures/pytorch.json';
import { builtModels } from '../support/built-models';
import { expectClose } from '../support/close';
import { PYTORCH, QUESTIONS, tiny } from '../support/families';
import { choice, logs } from '../support/real-models';
import { EFFORT } from '../support/rounds';
import { TOY } from '../support/toy-model';
import { writeToyVision } from '../support/toy-vision';

// On Chromium's software adapter.

const chosen = (replies) => logs(replies.flatMap(({ probabilities = [] }) => probabilities));
const written = (replies) => replies.filter(({ kind }) => kind === 'generate');

function samples(text, pictures) {
  const asked = {
    kind: 'generate',
    prompt: { messages: [{ role: 'user', text, pictures }] },
    temperature: 1,
    maxTokens: 6,
  };
  return [
    ...[1, 2, 3].map((seed) => ({ ...asked, seed })),
    { ...asked, seed: 4, temperature: 0 },
    { ...asked, seed: 5, form: { before: ['1.', ', 2.'], tokensPerBlank: 2 } },
    { ...asked, seed: 6, picks: { options: ['1', '10', '2'], count: 2, between: ', ' } },
  ];
}

// The adapter compiles each family's shaders anew. These two are the default on a GPU, and the least like it.
const TRIED = EFFORT > 1 ? Object.keys(FAMILIES) : ['smollm3', 'gemma3_text'];

test('a family gives PyTorch’s log-probabilities within 0.002, and the samples that WASM gives', async () => {
  const { answer } = await builtModels();
  const some = (all) => all.filter((_, i) => EFFORT > 1 || i % 20 === 0);
  for (const family of TRIED) {
    const questions = [...some(QUESTIONS), ...samples('Say.')];
    const [gpu, cpu] = [
      await answer(tiny(family), 'webgpu', questions),
      await answer(tiny(family), 'wasm', questions),
    ];
    expectClose(chosen(gpu), some(PYTORCH[family]).flat(), 0.002);
    expect(written(gpu)).toEqual(written(cpu));
    expect(new Set(written(gpu).map(({ text }) => text)).size).toBeGreaterThan(3);
  }
});

test('MiniLM gives PyTorch’s embeddings', async () => {
  const { answer } = await builtModels();
  const replies = await answer(
    EMBEDDER,
    'webgpu',
    pytorch.embed.map(({ text }) => ({ kind: 'embed', text })),
  );
  expectClose(
    replies.flatMap(({ vector }) => vector),
    pytorch.embed.flatMap(({ vector }) => vector),
    1e-4,
  );
});

test('a vision model sees what it sees on WASM', async () => {
  const folder = mkdtempSync(`${tmpdir()}/eyes-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeToyVision(folder);
  const { answer } = await builtModels();
  const picture = (step) => ({
    width: 8,
    height: 8,
    rgb: Uint8Array.from({ length: 192 }, (_, i) => i * step),
  });
  const pictures = { a: picture(7), b: picture(1) };
  const questions = [
    ...['a', 'b'].map((id) =>
      choice({ user: 'What?', start: 'A', options: [' bat', ' moth'] }, [id]),
    ),
    ...samples('What?', ['a']).slice(0, 2),
  ];
  const [gpu, cpu] = [
    await answer(folder, 'webgpu', questions, { pictures }),
    await answer(folder, 'wasm', questions, { pictures }),
  ];
  expectClose(chosen(gpu), chosen(cpu), 0.002);
  expect(written(gpu)).toEqual(written(cpu));
  expect(Math.abs(chosen(gpu)[0] - chosen(gpu)[2])).toBeGreaterThan(0.01);
});

test('a tree that is full and pruned changes no answer', async () => {
  const { open, answer } = await builtModels();
  const questions = [
    ...QUESTIONS.filter((_, i) => i % 8 === 0),
    ...samples('Say.'),
    ...samples('Go on.'),
  ];
  const small = await open(tiny('qwen2'), 'webgpu', { share: 1 / 64, before: COUNTING });
  const before = await trafficSoFar(small);
  const gpu = await small.answer(questions, {});
  const cpu = await answer(tiny('qwen2'), 'wasm', questions);
  // Far more tokens went through it than it holds.
  expect((await trafficSoFar(small)).tokens - before.tokens).toBeGreaterThan(600);
  expectClose(chosen(gpu), chosen(cpu), 0.002);
  expect(written(gpu)).toEqual(written(cpu));
});

test('a GPU that runs out of memory gives a failure that says so, and no answer', async () => {
  const { open } = await builtModels();
  const model = await open(tiny('llama'), 'webgpu');
  await model.inWorker(`{
    const { popErrorScope } = GPUDevice.prototype;
    GPUDevice.prototype.popErrorScope = function () {
      return popErrorScope.call(this).then(() => new GPUOutOfMemoryError('full'));
    };
  }`);
  await expect(model.answer(QUESTIONS.slice(0, 1), {})).rejects.toThrow(
    'The GPU ran out of memory',
  );
});

// The software adapter takes a minute over it.
test.runIf(EFFORT > 1)(
  'the quick stereotypes preset takes 15 passes and 40 MB at most',
  async () => {
    const model = await (await builtModels()).open(TOY, 'webgpu', { before: COUNTING });
    const { passes, up, down, log } = await trafficOf(model, TOY, QUICK_STEREOTYPES.protocol);
    expect(log).toHaveLength(232);
    expect(passes).toBeLessThanOrEqual(15);
    expect(up + down).toBeLessThanOrEqual(40e6);
  },
);
