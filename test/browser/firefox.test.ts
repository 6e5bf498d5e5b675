import { existsSync } from 'node:fs';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import association from '../../src/studies/association/study';
import { identity, TEXT } from '../support/real-models';
import { EFFORT } from '../support/rounds';
import { routeOf } from '../support/server-page';
import { tinyDesign } from '../support/tiny-designs';
import { LONG, serve, storedEntries } from '../support/visit';
import { sharedModels } from '../support/shared-models';

const FIREFOX = process.env.FIREFOX ?? '/usr/bin/firefox-esr';

// Playwright needs a patched Firefox, and Puppeteer drives the one that people have.
test.runIf(EFFORT > 1 && existsSync(FIREFOX))(
  'in Firefox the example shows, a student takes the survey, and a model runs on WASM',
  async () => {
    const [site, models] = [sirv('dist/site', { dev: true }), sharedModels()];
    const { url } = await serve((request, response) =>
      request.url.startsWith('/models/')
        ? models(Object.assign(request, { url: request.url.slice(7) }), response)
        : site(request, response),
    );
    const browser = await launch({
      browser: 'firefox',
      executablePath: FIREFOX,
      protocolTimeout: LONG.timeout,
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    const open = (address) => page.evaluate((to) => void (location.href = to), address);
    const press = (name) =>
      page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
    const text = () => page.$eval('body', (body) => body.innerText);
    const field = async (label) =>
      (await page.waitForSelector(`::-p-aria([name="${label}"][role="textbox"])`)).evaluate(
        ({ value }) => value,
      );

    await page.goto(`${url}#/association`);
    await page.waitForSelector('.results[aria-busy=false]');
    await page.waitForSelector('[aria-label*="party, its predictions: gap"]');

    await open('#/people?study=ideal-points');
    await press('Open the class');
    const link = await field('The survey’s link');
    const lecturer = await page.evaluate(() => location.href);
    await open(link);
    await press('Begin');
    while (!(await text()).includes('Hand in your answers')) {
      await page.locator('label:has([type=radio])').click();
      await press('Next');
    }
    const code = await field('Your code');
    await open(lecturer);
    await page.locator('textarea:not([readonly])').fill(code);
    await press('Find the codes');
    await expect.poll(text).toMatch(/\b1\s+handed in/);

    const design = { ...tinyDesign(association), orders: ['first'] };
    await open(`#/${routeOf(association, design, identity(TEXT))}`);
    await expect.poll(text).toContain('Someone shared a study with you.');
    await press('Run it on this device');
    await expect.poll(text, LONG).toMatch(/Finished\.|Stopped\./);
    expect(await text()).toContain('Finished.');
    const backends = new Set((await storedEntries(page)).map(({ backend }) => backend));
    expect([backends, await page.evaluate(() => crossOriginIsolated), errors]).toEqual([
      new Set(['wasm']),
      true,
      [],
    ]);
  },
);
