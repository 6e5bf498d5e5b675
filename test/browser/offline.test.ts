import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import association from '../../src/studies/association/study';
import misinformation from '../../src/studies/misinformation/study';
import { workFolder } from '../support/command';
import { analysed } from '../support/import-page';
import { mockServer } from '../support/mock-server';
import { identity, TEXT } from '../support/real-models';
import { openDesign, turnOn } from '../support/server-page';
import { FEWEST, tinyDesign } from '../support/tiny-designs';
import { TOY, TOY_FOLDER } from '../support/toy-model';
import {
  alertOf,
  expectAccessible,
  finished,
  LONG,
  press,
  serve,
  storedEntries,
  visit,
} from '../support/visit';
import { sharedModels } from '../support/shared-models';

const { inkblot, path } = workFolder();
const noModels = ({ url }, response) => url.includes('/models/') && response.writeHead(404).end();

test('a whole visit reaches only the site and the model’s host, with no prompt; then it seals, and runs with the network off', async () => {
  const [models, heard, seen] = [sharedModels(), [], []];
  const host = await serve((request, response) => {
    heard.push(request.url);
    models(request, response.setHeader('Access-Control-Allow-Origin', '*'));
  });
  const stranger = await serve(
    (request, response) => (
      heard.push('the stranger'),
      response.setHeader('Access-Control-Allow-Origin', '*').end()
    ),
  );
  const prepare = (page) => page.context().on('request', (request) => seen.push(request));
  const { page, url, requests, unplug } = await visit('settings', {
    precache: true,
    intercept: noModels,
    prepare,
  });
  await page.getByLabel('Model host').fill(host.url);
  await page.getByLabel('Model host').blur();
  const design = {
    ...tinyDesign(association),
    orders: ['first'],
    stimuli: [{ kind: 'word', word: 'hushword' }],
  };
  await openDesign(page, url, association, design, TOY);
  await press(page, 'Run it on this device');
  await finished(page);
  await analysed(page);

  // Every request is a plain GET for a file that exists whatever was asked or answered.
  const sent = seen.filter((request) => request.url().startsWith('http'));
  expect(sent.some((request) => request.url().endsWith('model.safetensors'))).toBe(true);
  expect(new Set(sent.map((request) => new URL(request.url()).origin))).toEqual(
    new Set([url, host.url].map((one) => new URL(one).origin)),
  );
  expect(
    sent
      .filter((request) => request.method() !== 'GET' || request.postData())
      .map((request) => request.url()),
  ).toEqual([]);
  const files = new Set(['', ...readdirSync('dist/site', { recursive: true })]);
  const isModelFile = (address) =>
    /^\/?(models\/)?([\w-]+\/[\w.-]+\/resolve\/[\da-f]{40}|test\/toy\/resolve\/main)\/(onnx\/)?(config|generation_config|chat_template|tokenizer|tokenizer_config|model|inkblot-8-bit)(\.\w+)+$|^\/?(models\/)?api\/models\/test\/toy$/.test(
      address,
    );
  const paths = requests.map((one) => one.url.replace('/some/sub-path/', ''));
  expect(
    [...paths.filter((one) => !files.has(one)), ...heard].filter((one) => !isModelFile(one)),
  ).toEqual([]);

  const reaches = (who, address) =>
    who.evaluate(
      (to) =>
        fetch(to).then(
          () => true,
          () => false,
        ),
      address,
    );
  const worker = (name) => page.workers().find((one) => one.url().includes(`assets/${name}-`));
  const probe = `${host.url}probe`;
  expect(await reaches(worker('model'), probe)).toBe(true);
  expect([
    await reaches(worker('model'), stranger.url),
    await reaches(worker('analysis'), probe),
    await reaches(page, probe),
  ]).toEqual([false, false, false]);
  expect(heard).not.toContain('the stranger');

  await page.goto(`${url}#/privacy`);
  await page.getByText(/GET .*test\/toy.*\/model\.safetensors$/).waitFor();
  await page.getByRole('switch').click();
  await page.getByText('The network is sealed.').waitFor();
  [heard.length, requests.length] = [0, 0];
  expect([
    await reaches(worker('model'), probe),
    await reaches(page, `${url}probe`),
    heard,
    // The browser looks for a new service worker when it likes, and no page can stop that.
    requests.filter((one) => one.url !== '/some/sub-path/service-worker.js'),
  ]).toEqual([false, false, [], []]);
  await page.getByText('/probe (blocked)').filter({ visible: true }).waitFor();
  await expectAccessible(page);
  await page.getByRole('switch').click();
  await page.getByText('the network is open').waitFor();

  unplug();
  host.close();
  await page.context().setOffline(true);
  await page.goto('about:blank');
  const before =
    (await openDesign(page, url, misinformation, FEWEST, TOY), await storedEntries(page));
  await press(page, 'Run it on this device');
  await finished(page);
  await analysed(page);
  expect((await storedEntries(page)).length).toBe(before.length + 18);

  await page.goto(`${url}#/storage`);
  await page.getByRole('row', { name: new RegExp(`${TOY.id} \\d\\d MB`) }).waitFor();
  await press(page, `Remove ${TOY.id}`);
  await page.getByRole('row', { name: TOY.id }).waitFor({ state: 'detached' });
  await openDesign(page, url, misinformation, { ...FEWEST, seed: 2 }, TOY);
  await press(page, 'Run it on this device');
  expect(await alertOf(page)).toMatch(/Could not download.*Check the connection/);
});

test('with no host to ask, a pack makes a study ready for class, and a checkpoint runs from its folder', async () => {
  const pulled = inkblot(
    'pull',
    'SmolLM2-135M-Instruct',
    '--models',
    resolve('models'),
    '--pack',
    'model.inkpack',
  );
  expect(pulled.status, pulled.stderr).toBe(0);
  const { page, url } = await visit('offline?study=association', { intercept: noModels });
  await page.getByLabel('Open a model pack').setInputFiles(path('model.inkpack'));
  await page.getByText('all-MiniLM-L6-v2 (full precision) passed its check').waitFor(LONG);
  await page.reload();
  await page.getByText('Model: SmolVLM').click();
  await page.getByRole('combobox', { name: 'Model' }).selectOption(TEXT);
  await press(page, 'Get ready for class');
  await page
    .getByText('Ready. Free association runs here with the network off, on word cues only.')
    .waitFor(LONG);
  await expectAccessible(page);
  await openDesign(page, url, misinformation, FEWEST, identity(TEXT));
  await press(page, 'Run it on this device');
  await finished(page);
  await page
    .getByRole('button', { name: /135M.*accuracy.*n = 1/ })
    .first()
    .waitFor();

  await page.goto(`${url}#/offline`);
  cpSync(TOY_FOLDER, path('my-tune'), { recursive: true });
  await page.getByLabel('Open a model’s folder').setInputFiles(path('my-tune'));
  await page.getByText('my-tune (8-bit) passed its check').waitFor(LONG);
  await openDesign(page, url, misinformation, { ...FEWEST, seed: 2 });
  await page.getByText('my-tune (8-bit) is already on this device.').waitFor();
  await press(page, 'Run it on this device');
  await finished(page);
  await page.getByText('my-tune (8-bit)').first().waitFor();
});

test('a new version waits until the run has ended, and until the user asks', async () => {
  let newer = false;
  const intercept = ({ url }, response) =>
    newer &&
    url.endsWith('service-worker.js') &&
    response
      .setHeader('Content-Type', 'text/javascript')
      .end(`${readFileSync('dist/site/service-worker.js')}\n// newer`);
  const mock = await mockServer();
  const { page, url } = await visit('', { intercept, precache: true });
  await turnOn(page, url, mock);
  await openDesign(page, url, misinformation, tinyDesign(misinformation));
  let release;
  const held = new Promise((go) => (release = go));
  mock.fault = async (n) => void (n > 20 && (await held));
  await press(page, 'Run it on the server');
  await page.getByText(/\d+ of up to/).waitFor();

  const second = await page.context().newPage();
  await second.goto(`${url}#/runs`);
  await press(second, 'Resume');
  expect(await alertOf(second)).toContain('going on in another tab');
  await expect
    .poll(() => page.evaluate(() => caches.has('inkblot-site')), { timeout: 30_000 })
    .toBe(true);
  newer = true;
  await page.evaluate(
    async () => void (await (await navigator.serviceWorker.getRegistration()).update()),
  );
  await press(second, 'Update now');
  await second.getByText('A run is going on, here or in another tab.').waitFor();
  expect(await page.getByRole('button', { name: 'Update now' }).count()).toBe(0);

  release();
  await finished(page);
  // A request that reaches the old worker as it stops starts it again, and under DevTools it then never idles.
  await analysed(page);
  await Promise.all([page.waitForEvent('load'), press(page, 'Update now')]);
  await analysed(page);
  expect(
    await page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).waiting),
  ).toBe(null);
});

test('on plain http the examples show, a pack can be downloaded, and the page says where to open it', async () => {
  const { page } = await visit('misinformation', { hostname: 'lecturer.test' });
  await analysed(page);
  await page.getByRole('link', { name: 'Get a model pack' }).click();
  await page.getByText(/Then open Inkblot at an https address/).waitFor();
  await page.getByRole('link', { name: 'SmolLM2-135M-Instruct.inkpack' }).waitFor();
  await page.getByRole('link', { name: 'Privacy' }).click();
  expect(await alertOf(page)).toContain('The protection is off');
});
