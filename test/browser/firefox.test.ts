import { existsSync } from 'node:fs';
import { firefox } from 'playwright-core';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { ModelFolder } from '../../src/cli/model-folder';
import { modelHandler } from '../../src/cli/serve';
import { HUB } from '../../src/models/hosts';
import { association } from '../../src/studies/association/study';
import { analysed } from '../support/import-page';
import { identity, TEXT } from '../support/real-models';
import { EFFORT } from '../support/rounds';
import { openDesign } from '../support/server-page';
import { tinyDesign } from '../support/tiny-designs';
import { finished, press, serve, storedEntries } from '../support/visit';

const FIREFOX = process.env.FIREFOX ?? '/usr/bin/firefox-esr';

test.runIf(EFFORT > 1 && existsSync(FIREFOX))(
  'in Firefox the example shows, a student takes the survey, and a model runs on WASM',
  async () => {
    const [site, models] = [
      sirv('dist/site', { dev: true }),
      modelHandler(new ModelFolder('models', HUB, console.warn)),
    ];
    const { url } = await serve((request, response) =>
      request.url.startsWith('/models/')
        ? models(Object.assign(request, { url: request.url.slice(7) }), response)
        : site(request, response),
    );
    const browser = await firefox.launch({ channel: 'moz-firefox', executablePath: FIREFOX });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on('pageerror', ({ message }) => errors.push(message));

    await page.goto(`${url}#/association`);
    await analysed(page);
    await page.getByRole('button', { name: /routine, its predictions: gap/ }).waitFor();

    await page.goto(`${url}#/people?study=ideal-points`);
    await press(page, 'Open the class');
    const link = await page.getByLabel('The survey’s link').inputValue();
    const lecturer = page.url();
    await page.goto(link);
    await press(page, 'Begin');
    while ((await page.getByRole('heading').innerText()) !== 'Hand in your answers') {
      await page.getByRole('radio').first().check();
      await press(page, 'Next');
    }
    const code = await page.getByLabel('Your code').inputValue();
    await page.goto(lecturer);
    await page.getByRole('textbox').first().fill(code);
    await press(page, 'Find the codes');
    await page.getByText('1 handed in').waitFor();

    await openDesign(
      page,
      url,
      association,
      { ...tinyDesign(association), orders: ['first'] },
      identity(TEXT),
    );
    await press(page, 'Run it on this device');
    await finished(page);
    const backends = new Set((await storedEntries(page)).map(({ backend }) => backend));
    expect([backends, await page.evaluate(() => crossOriginIsolated), errors]).toEqual([
      new Set(['wasm']),
      true,
      [],
    ]);
  },
);
