import { expect, onTestFinished, test } from 'vitest';
import { ModelFolder } from '../../src/cli/model-folder';
import { listen, modelHandler } from '../../src/cli/serve';
import { HUB } from '../../src/models/hosts';
import { smallDesign } from '../support/association-page';
import { finished, LONG, press, SOFTWARE_GPU, storedEntries, visit } from '../support/visit';

async function alertOf(page) {
  await page.getByRole('alert').waitFor(LONG);
  return page.getByRole('alert').innerText();
}

/** Breaks a response's connection once it has sent this many bytes. */
function cutAfter(response, bytes) {
  const write = response.write.bind(response);
  response.write = (chunk, ...rest) =>
    (bytes -= chunk.length) < 0 ? (response.destroy(), false) : write(chunk, ...rest);
}

test('with no WebGPU, a cut download and a crashed worker, the run says so each time and loses nothing', async () => {
  let cut = false;
  const intercept = (request, response) => {
    if (!cut && request.url.endsWith('.safetensors')) [cut] = [true, cutAfter(response, 150e6)];
  };
  const { page, requests } = await visit('association', { intercept });
  await page.getByText('no usable WebGPU, so the model runs on the processor').waitFor();
  await smallDesign(page);
  await press(page, 'Run this design');
  expect(await alertOf(page)).toMatch(/Could not download model.safetensors.*Check the connection/);

  await press(page, 'Resume');
  await page.getByText(/\d+ of up to/).waitFor(LONG);
  const resumed = requests.findLast(({ url }) => url.endsWith('.safetensors'));
  expect(Number(/\d+/.exec(resumed.range))).toBeGreaterThan(100e6);

  const before = await storedEntries(page);
  const worker = page.workers().find((one) => one.url().includes('assets/model-'));
  // It dies in place of its next reply.
  await worker.evaluate(() => void (self.postMessage = () => self.close()));
  expect(await alertOf(page)).toMatch(/The model stopped working.*Resume/);
  await press(page, 'Resume');
  await finished(page);
  const after = await storedEntries(page);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after.filter(({ address }) => address.step === 'respond')).toHaveLength(8);
});

test('a model from another host that does not fit is refused before its weights are stored', async () => {
  const models = modelHandler(new ModelFolder('models', HUB, console.warn));
  const other = await listen(
    (request, response) => models(request, response.setHeader('Access-Control-Allow-Origin', '*')),
    0,
    '127.0.0.1',
  );
  onTestFinished(() => void (other.server.close(), other.server.closeAllConnections()));
  const intercept = ({ url }, response) =>
    url.includes('/models/') && response.writeHead(404).end();
  const prepare = (page) =>
    page.addInitScript(() => Object.defineProperty(navigator, 'deviceMemory', { value: 0.125 }));
  const { page, url } = await visit('settings', { prepare, intercept });
  await page.getByLabel('Model host').fill(other.url);
  await page.getByLabel('Model host').blur();
  await page.goto(`${url}#/association`);
  await smallDesign(page);
  await press(page, 'Run this design');
  expect(await alertOf(page)).toMatch(
    /needs 0.2 GB for its weights.*Choose a smaller model or 4 bits/,
  );
  const stored = await page.evaluate(async () =>
    (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url),
  );
  expect(stored.filter((key) => key.endsWith('.weight'))).toEqual([]);
});

test('when the GPU’s runtime will not start, the run goes on with the processor and says so', async () => {
  const intercept = ({ url }, response) =>
    /asyncify.*\.wasm/.test(url) && response.writeHead(404).end();
  const { page, url } = await visit('settings', { flags: SOFTWARE_GPU, intercept });
  await page.getByLabel('GPU (WebGPU)').check();
  await page.goto(`${url}#/association`);
  await smallDesign(page);
  await press(page, 'Run this design');
  await page.getByText('did not work on the GPU, so it runs on the processor').waitFor(LONG);
  await page.getByText(/\d+ of up to/).waitFor(LONG);
  await press(page, 'Pause');
  await page.getByText('Paused.').waitFor();
  expect((await storedEntries(page))[0].backend).toBe('wasm');
});
