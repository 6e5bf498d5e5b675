import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { expect, onTestFinished } from 'vitest';
import { chromiumPath, QUIET } from '../../scripts/chromium';
import { listen } from '../../src/hosts/node/serve';
import { findEntry } from '../../src/models/catalogue';
import { EFFORT } from './rounds';
import { sharedModels } from './shared-models';

const BASE = '/some/sub-path/';

export { SOFTWARE_GPU } from '../../scripts/chromium';

/** Empties the page's unprompted orders to keep the site. One that verifies is the user's own. */
function keepNothingAhead() {
  const { prototype } = window.ServiceWorker ?? {};
  if (!prototype) return;
  const post = prototype.postMessage;
  prototype.postMessage = function (order, ...rest) {
    post.call(
      this,
      order.do === 'keep' && !order.verify ? { ...order, tiers: [] } : order,
      ...rest,
    );
  };
}

/**
 * A fresh profile on the built site, served under a sub-path with no special headers.
 * `intercept` may answer a request itself, and then returns true. `at` opens another copy of the site,
 * and `hostname` opens this one under a name that the browser does not trust.
 * A model gets one thread unless `threads` says otherwise, since test files run side by side.
 * Without `precache`, the service worker keeps only the files that are asked for, and not all 35 MB of the site.
 */
export async function visit(
  route,
  {
    flags = [],
    intercept = () => false,
    prepare,
    at,
    hostname,
    threads = 1,
    built = 'dist',
    touch = false,
    precache = EFFORT > 1,
  } = {},
) {
  const [site, models] = [sirv(`${built}/site`, { dev: true }), sharedModels()];
  const requests = [];
  const { server, url: origin } = await listen(
    (request, response) => {
      requests.push({ url: request.url, method: request.method, range: request.headers.range });
      if (intercept(request, response)) return;
      if (!request.url.startsWith(BASE)) return void response.writeHead(404).end();
      const isModel = request.url.startsWith(`${BASE}models/`);
      request.url = request.url.slice(`${BASE}${isModel ? 'models/' : ''}`.length - 1);
      (isModel ? models : site)(request, response);
    },
    0,
    '127.0.0.1',
  );
  const profile = mkdtempSync(join(tmpdir(), 'inkblot-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: chromiumPath(),
    hasTouch: touch,
    args: [
      ...QUIET.map((flag) =>
        hostname ? flag.replace('MAP *', `MAP ${hostname} 127.0.0.1, MAP *`) : flag,
      ),
      ...flags,
    ],
  });
  const errors = [];
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail')
      await page.screenshot({ path: `test-results/${task.name.slice(0, 40)}.png` });
    await context.close();
    server.close();
    server.closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    expect(errors).toEqual([]);
  });

  await context.addInitScript(
    (value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }),
    threads,
  );
  if (!precache) await context.addInitScript(keepNothingAhead);
  const page = context.pages()[0] ?? (await context.newPage());
  page.setDefaultTimeout(60_000);
  page.on('pageerror', ({ message }) => errors.push(message));
  const url = at ?? new URL(BASE, origin).href.replace('127.0.0.1', hostname ?? '127.0.0.1');
  await prepare?.(page, url);
  await page.goto(`${url}#/${route}`);
  return {
    page,
    url,
    requests,
    errors,
    unplug: () => (server.close(), server.closeAllConnections()),
  };
}

export const LONG = { timeout: 6 * 60_000 };

export const press = (page, name) =>
  page.getByRole('button', { name, exact: true }).first().click();

/** Waits for the run to end, and fails at once with the page's own message if it stops. */
export async function finished(page) {
  const bar = page.locator('[aria-label="The run on this device"]');
  await bar.getByText(/^(Finished|Stopped)/).waitFor(LONG);
  expect(await bar.innerText()).toContain('Finished');
}

/** Every entry of every stored log, read straight from IndexedDB. */
export function storedEntries(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('inkblot'));
    const all = (name) =>
      database.objectStoreNames.contains(name)
        ? done(database.transaction(name).objectStore(name).getAll())
        : [];
    const [pieces, rows] = [await all('pieces'), await all('entries')];
    database.close();
    return [
      ...pieces.flatMap(({ runId, json }) =>
        JSON.parse(json).map((entry) => ({ runId, ...entry })),
      ),
      ...rows.map(({ runId, entry }) => ({ runId, ...entry })),
    ];
  });
}

/** The file that a button saves. It rests first, since Chromium drops the eleventh download of a second. */
export async function saved(page, name) {
  await page.waitForTimeout(100);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFileSync(await download.path());
}

export const upload = (name, content) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

/** Opens the form, and chooses the model. */
export async function chooseModel(page, id) {
  await press(page, 'Change the study or model');
  const list = page.getByRole('combobox', { name: 'Model' });
  if (findEntry(id)) return list.selectOption(id);
  await page.getByLabel('Or any other Hugging Face model').fill(id);
  await press(page, 'Use it');
  await expect.poll(() => list.inputValue()).toBe(id);
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] }),
  );
  expect(
    violations.map(
      ({ id, nodes }) =>
        `${id}: ${nodes[0].html.slice(0, 200)} (${nodes.length} on ${page.url().split('#')[1]})`,
    ),
  ).toEqual([]);
}

/** A server on loopback that lasts for the test. */
export async function serve(handler) {
  const { server, url } = await listen(handler, 0, '127.0.0.1');
  const close = () => void (server.close(), server.closeAllConnections());
  onTestFinished(close);
  return { url, close };
}

export async function alertOf(page) {
  await page.getByRole('alert').first().waitFor(LONG);
  return page.getByRole('alert').first().innerText();
}
