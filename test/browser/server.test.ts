import { expect, test } from 'vitest';
import { canonical } from '../../src/runs/record';
import { seededRandom } from '../../src/stats/random';
import misinformation from '../../src/studies/misinformation/study';
import association from '../../src/studies/association/study';
import impact from '../../src/studies/impact/study';
import { workFolder } from '../support/command';
import { analysed } from '../support/import-page';
import { mockServer } from '../support/mock-server';
import { nativeRuntime } from '../support/native-runtime';
import { EFFORT } from '../support/rounds';
import { openDesign, turnOn } from '../support/server-page';
import { FILTERS } from '../support/servers/kinds';
import { Language } from '../support/servers/language';
import { send } from '../support/servers/serve';
import { serverOf } from '../support/servers/served-run';
import { tinyDesign } from '../support/tiny-designs';
import {
  alertOf,
  expectAccessible,
  finished,
  press,
  saved,
  storedEntries,
  visit,
} from '../support/visit';

const { later, path, write } = workFolder();

test('a wrong key is named, a server that is on is plainly marked, and a reload turns it off', async () => {
  const mock = await mockServer({ key: 'hush-key' });
  const { page, url } = await visit('server');
  await turnOn(page, url, mock, { key: 'wrong' });
  expect(await alertOf(page)).toContain('refused the key');
  await turnOn(page, url, mock, { key: 'hush-key' });
  await expectAccessible(page);

  await page.goto(`${url}#/card`);
  await page.getByText('The prompts leave this device').waitFor();
  await page.reload();
  await page.getByRole('heading', { name: 'Model card' }).waitFor();
  expect(await page.getByText('A server is on.').count()).toBe(0);
});

test('turning a server on says what it waits for, and can be cancelled', async () => {
  const mock = await mockServer();
  mock.probed = () => new Promise(() => {});
  const { page } = await visit('server');
  await page.getByLabel('Address').fill(mock.url);
  await page.getByLabel('The model’s name there').fill('mock');
  await press(page, /and turn it on/);
  await page.getByText(/Finding out what 127.0.0.1:\d+ can do/).waitFor();
  await page.getByText(/has left a request unanswered for \d+ s/).waitFor();
  await press(page, 'Cancel');
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').or(page.getByText('A server is on.')).count()).toBe(0);

  mock.probed = () => {};
  await press(page, /and turn it on/);
  await page.getByText('It answers, with exact probabilities.').waitFor();
});

test('a run on a text-only server tells its cost, its waits, its samples and its refusals, and goes on with no other server', async () => {
  const mock = await serverOf('OpenAI');
  const { page, url } = await visit('server');
  await page.getByLabel('Samples, if text only').fill('3');
  await turnOn(page, url, mock);
  await page.getByText('estimated from 3 sampled answers').waitFor();
  for (const route of ['privacy', '']) {
    await page.goto(`${url}#/${route}`);
    await page.getByRole('heading', { name: route ? 'Prompts leave' : 'picture people' }).waitFor();
    expect(await page.locator('body').innerText()).not.toMatch(
      /nothing leaves|stay on this device/i,
    );
  }

  // 16 questions of the control and 2 on each statement, 3 times each.
  await openDesign(page, url, misinformation, {
    ...tinyDesign(misinformation),
    sample: 2,
    conditions: ['statement'],
  });
  await page.getByText(/It takes about 60 requests, which read [\d,]+ tokens/).waitFor();
  const busy = [429, { error: { message: 'slow down' } }];
  mock.fault = (response) => mock.bodies.length > 48 && send(response, busy);
  await press(page, 'Run it on the server');
  await page.getByText(/answered 429 \(slow down\)\. Trying again in/).waitFor();
  await press(page, 'Pause');

  mock.language = new Language('other');
  await press(page, 'Resume');
  expect(await alertOf(page)).toContain('not the server that the run began on');
  mock.language = new Language();
  const next = mock.bodies.length + 1;
  mock.fault = (response) => mock.bodies.length === next && send(response, FILTERS.Azure);
  await press(page, 'Resume');
  await finished(page);
  await page.getByText('1 of its 20 questions was refused by a content filter').waitFor();
  await page.getByText('19 of its 20 questions were answered by 3 samples each').waitFor();
});

test('the file of inkblot run opens in the page, which adds the embeddings with no server', async () => {
  const mock = await mockServer();
  const design = write(
    'design.json',
    JSON.stringify({ ...association.presets[0].design, repeats: 2 }),
  );
  expect(
    (
      await later([
        'run',
        design,
        '--endpoint',
        mock.url,
        '--model',
        'mock',
        '--out',
        'run.inkblot',
      ])
    ).stdout,
  ).toContain('add the embeddings');
  expect(JSON.stringify(mock.bodies)).toContain('data:image/png');
  mock.bodies.length = 0;
  const { page } = await visit('runs', { prepare: nativeRuntime });
  await page.getByLabel('Open a run file').setInputFiles(path('run.inkblot'));
  await press(page, 'Add the embeddings');
  await finished(page);
  await analysed(page);
  expect([String(await saved(page, 'Findings (CSV)')), mock.bodies]).toEqual([
    expect.stringMatching(/^gap,mock.*,-?\d\.\d/m),
    [],
  ]);
});

const KILLS = EFFORT > 1 ? 100 : 8;

test(`killed at ${KILLS} random moments, a run of dependent questions ends with the log of an unbroken one`, async () => {
  const mock = await mockServer();
  const design = {
    ...tinyDesign(impact),
    strategies: ['debate', 'self-reflection', 'pairwise'],
    repeats: KILLS,
  };
  const { page, url } = await visit('');
  const start = async () => {
    await turnOn(page, url, mock);
    await openDesign(page, url, impact, design);
    await press(page, 'Run it on the server');
  };
  await start();
  await finished(page);
  const [whole, requests] = [await storedEntries(page), mock.bodies.length];

  const random = seededRandom('kills');
  await page.reload();
  for (let kill = 0; kill < KILLS; kill++) {
    const moment = mock.bodies.length + 3 + Math.floor((random() * requests) / KILLS);
    const reached = new Promise(
      (resolve) => (mock.fault = (n) => (n >= moment && resolve(), n > moment + 3)),
    );
    if (kill === 0) await start();
    else await press(page, 'Resume');
    await reached;
    await page.waitForTimeout(20 * random());
    // Pausing ends the worker at once, with whatever it has in hand.
    if (kill % 2 === 1) {
      await press(page, 'Pause');
    } else {
      await page.reload();
      mock.fault = () => false;
      await turnOn(page, url, mock);
      await page.goto(`${url}#/runs`);
    }
  }
  mock.fault = () => false;
  await press(page, 'Resume');
  await finished(page);
  const sorted = (entries) =>
    entries.map(({ address, question, reply }) => canonical([address, question, reply])).sort();
  const killed = (await storedEntries(page)).filter(({ runId }) => runId !== whole[0].runId);
  expect(sorted(killed)).toEqual(sorted(whole));
});
