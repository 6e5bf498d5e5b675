import { expect, test } from 'vitest';
import misinformation from '../../src/studies/misinformation/study';
import { smallDesign } from '../support/association-page';
import { Batches } from '../support/batches';
import { identity, TEXT } from '../support/real-models';
import { openDesign } from '../support/server-page';
import { FEWEST } from '../support/tiny-designs';
import { TOY } from '../support/toy-model';
import {
  alertOf,
  finished,
  LONG,
  press,
  serve,
  SOFTWARE_GPU,
  storedEntries,
  visit,
} from '../support/visit';
import { sharedModels } from '../support/shared-models';

/** Slows a response to a trickle once it has sent this many bytes. */
function trickleAfter(response, bytes) {
  const write = response.write.bind(response);
  response.write = (chunk, ...rest) => {
    if ((bytes -= chunk.length) >= 0) return write(chunk, ...rest);
    let sent = 0;
    const timer = setInterval(() => write(chunk.subarray(sent, ++sent)), 50);
    response.removeAllListeners('drain').on('close', () => clearInterval(timer));
    return false;
  };
}

test('with no WebGPU, a cut download and a crashed worker, the run says so each time and loses nothing', async () => {
  let down = true;
  let first;
  const intercept = ({ url, headers }, response) => {
    if (!down || !url.endsWith('model.safetensors')) return;
    return headers.range ? response.destroy() : trickleAfter((first = response), 20e6);
  };
  const batches = new Batches();
  const { page, url, requests } = await visit('', { intercept, prepare: batches.watch });
  await openDesign(page, url, misinformation, FEWEST, TOY);
  await page.getByText('no usable WebGPU, so the model runs on the processor').waitFor();
  await press(page, 'Run it on this device');
  // A browser drops what it has not yet read of a broken response, so the cut waits for the page.
  await page.getByText('Downloading toy (8-bit): 20 MB of').first().waitFor();
  first.destroy();
  expect(await alertOf(page)).toMatch(/Could not download model.safetensors.*Check the connection/);

  down = false;
  const held = batches.holdAt((_, asked) => asked.length > 0);
  await press(page, 'Resume');
  const goOn = await held;
  const resumed = requests.findLast(({ url }) => url.endsWith('.safetensors'));
  expect(Number(/\d+/.exec(resumed.range))).toBeGreaterThan(10e6);

  const before = await storedEntries(page);
  const worker = page.workers().find((one) => one.url().includes('assets/model-'));
  // It dies in place of its next reply.
  await worker.evaluate(() => void (self.postMessage = () => self.close()));
  goOn();
  expect(await alertOf(page)).toMatch(/The model stopped working.*Resume/);
  await press(page, 'Resume');
  await finished(page);
  const after = await storedEntries(page);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after).toHaveLength(18);
});

test('a model from another host that does not fit is refused before its weights are stored', async () => {
  const models = sharedModels();
  const other = await serve((request, response) =>
    models(request, response.setHeader('Access-Control-Allow-Origin', '*')),
  );
  const intercept = ({ url }, response) =>
    url.includes('/models/') && response.writeHead(404).end();
  const prepare = (page) =>
    page.addInitScript(() => Object.defineProperty(navigator, 'deviceMemory', { value: 0.01 }));
  const { page, url } = await visit('settings', { prepare, intercept });
  await page.getByLabel('Model host').fill(other.url);
  await page.getByLabel('Model host').blur();
  await openDesign(page, url, misinformation, FEWEST, identity(TEXT));
  expect(await alertOf(page)).toMatch(
    /needs 0.2 GB for its weights.*Choose a smaller model or 4 bits/,
  );
  expect(await page.getByRole('button', { name: 'Run it on this device' }).isDisabled()).toBe(true);
  // Of a link's model the page knows nothing until it has read the header.
  await openDesign(page, url, misinformation, FEWEST, TOY);
  await press(page, 'Run it on this device');
  await page
    .getByLabel('The run on this device')
    .getByText(/needs 7 MB for its weights.*Choose a smaller model or 4 bits/)
    .waitFor();
  expect(await page.evaluate(() => caches.keys())).toContain(`inkblot-model:${TOY.id}`);
  const stored = await page.evaluate(
    async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url),
    `inkblot-model:${TOY.id}`,
  );
  expect(stored).not.toEqual([]);
  expect(stored.filter((key) => key.endsWith('.weight'))).toEqual([]);
});

const GPU_FAULTS = {
  'the GPU’s runtime will not start': {
    intercept: ({ url }, response) => /asyncify.*\.wasm/.test(url) && response.writeHead(404).end(),
  },
  'the GPU is lost': {
    prepare: (page) =>
      page.on('worker', (worker) =>
        worker
          .evaluate(() => {
            const { createCommandEncoder } = GPUDevice.prototype;
            GPUDevice.prototype.createCommandEncoder = function () {
              this.destroy();
              return createCommandEncoder.call(this);
            };
          })
          .catch(() => undefined),
      ),
  },
};

test.each(Object.keys(GPU_FAULTS))(
  'when %s, the run goes on with the processor and says so',
  async (fault) => {
    const { page, url, errors } = await visit('settings', {
      flags: SOFTWARE_GPU,
      ...GPU_FAULTS[fault],
    });
    await page.getByLabel('GPU (WebGPU)').check();
    await openDesign(page, url, misinformation, FEWEST, TOY);
    await press(page, 'Run it on this device');
    await page.getByText('did not work on the GPU, so it runs on the processor').waitFor(LONG);
    await finished(page);
    expect((await storedEntries(page))[0].backend).toBe('wasm');
    // The worker reports the loss as an uncaught error, which is how the page hears of it.
    errors.splice(
      0,
      errors.length,
      ...errors.filter((message) => !message.includes('the GPU was lost')),
    );
  },
);

test('weights with one wrong bit are refused, and are taken once they are fetched afresh', async () => {
  let damaging = true;
  const intercept = (request, response) => {
    if (!damaging || !request.url.endsWith('.safetensors')) return;
    const write = response.write.bind(response);
    // In the embedding table, which is kept as it comes.
    let left = 20e6;
    response.write = (chunk, ...rest) => {
      if (left > 0 && (left -= chunk.length) <= 0) chunk[0] ^= 1;
      return write(chunk, ...rest);
    };
  };
  const { page, url } = await visit('association', { intercept });
  await smallDesign(page, { model: TEXT });
  await press(page, 'Run this design');
  expect(await alertOf(page)).toMatch(/were damaged on their way here.*Remove the model/);
  expect(await storedEntries(page)).toEqual([]);
  damaging = false;
  await page.goto(`${url}#/storage`);
  await page.getByRole('button', { name: /^Remove .*135M/ }).click();
  await page.getByRole('button', { name: /^Remove/ }).waitFor({ state: 'detached' });
  await press(page, 'Resume');
  // A model is started only once its weights have passed.
  await page.getByText(/^(Starting|Checking) SmolLM2/).waitFor(LONG);
});
