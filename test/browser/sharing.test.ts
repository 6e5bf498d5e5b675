import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { canonical } from '../../src/runs/record';
import { readStudyLink } from '../../src/share/link';
import association from '../../src/studies/association/study';
import stereotypes from '../../src/studies/stereotypes/study';
import { analysed } from '../support/import-page';
import { linkOf, pastTheLimit } from '../support/links';
import { mockServer } from '../support/mock-server';
import { nativeRuntime } from '../support/native-runtime';
import { openDesign, routeOf, turnOn } from '../support/server-page';
import { tinyDesign } from '../support/tiny-designs';
import {
  alertOf,
  expectAccessible,
  finished,
  press,
  saved,
  serve,
  storedEntries,
  upload,
  visit,
} from '../support/visit';

const EXAMPLE = 'examples/stereotypes/quick-smollm2-135m-8-bit.inkblot';
const questions = async (page) =>
  (await storedEntries(page)).map(({ question }) => canonical(question)).sort();

async function runOn(page) {
  await press(page, 'Run it on the server');
  await finished(page);
  await analysed(page);
}

test('in a fresh profile a link shows the finding and asks the same questions, and a run file and a backup give the same findings, and none holds the server’s key', async () => {
  const key = 'hush-key';
  const mock = await mockServer({ key });
  const sender = await visit('');
  await turnOn(sender.page, sender.url, mock, { key });
  await openDesign(sender.page, sender.url, stereotypes, {
    ...tinyDesign(stereotypes),
    formats: ['numbered'],
  });
  await press(sender.page, 'Change the study or model');
  await sender.page.getByLabel('Group 1, after').fill('cyclists');
  await runOn(sender.page);
  const sentence = await sender.page
    .getByRole('heading', { name: /^The model/ })
    .first()
    .innerText();
  await press(sender.page, 'Share');
  await sender.page.getByRole('img', { name: 'The QR code that opens the study' }).waitFor();
  await expectAccessible(sender.page);
  const link = await sender.page.getByLabel('The study’s link').inputValue();
  expect(link.length).toBeLessThan(2000);
  await press(sender.page, 'Close');
  const [findings, file] = [
    await saved(sender.page, 'Findings (CSV)'),
    await saved(sender.page, 'Run file of mock (on a server)'),
  ];
  await sender.page.goto(`${sender.url}#/storage`);
  const backup = await saved(sender.page, 'Save a backup');

  mock.bodies.length = 0;
  const route = link.split('#/')[1];
  const given = JSON.stringify([
    readStudyLink(stereotypes, route.split('?s=')[1]),
    Object.values(unzipSync(file)).map((bytes) => strFromU8(bytes)),
    await storedEntries(sender.page),
  ]);
  const kept = await sender.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect(given + kept).not.toContain(key);
  expect(given).not.toContain(new URL(mock.url).host);
  const { page, url, requests } = await visit(route);
  await page
    .getByRole('heading', { name: sentence.replace('The model', 'mock (on a server)') })
    .waitFor();
  await expectAccessible(page);
  expect([
    mock.bodies,
    requests.filter((one) => /models\/|\.wasm/.test(one.url)),
    await storedEntries(page),
  ]).toEqual([[], [], []]);
  await turnOn(page, url, mock, { key });
  await page.goto(`${url}#/${route}`);
  await page.getByText('Shared with you').waitFor();
  await runOn(page);
  expect(await questions(page)).toEqual(await questions(sender.page));
  expect((await questions(page)).join()).toContain('most cyclists');
  for (const where of ['in the link', 'on this device'])
    await page.getByRole('button', { name: `mock (on a server) ${where}:` }).waitFor();

  for (const [where, label, given] of [
    ['runs', 'Open a run file', file],
    ['storage', 'Restore a backup', backup],
  ]) {
    await page.goto(`${url}#/storage`);
    await press(page, 'Wipe everything');
    await Promise.all([page.waitForEvent('load'), press(page, 'Wipe it for good')]);
    await page.getByRole('link', { name: '0 runs' }).waitFor();
    await page.goto(`${url}#/${where}`);
    await page.getByLabel(label).setInputFiles(upload('file', given));
    await page.goto(`${url}#/runs`);
    await page.getByRole('link', { name: 'mock (on a server)' }).click();
    await analysed(page);
    expect(String(await saved(page, 'Findings (CSV)'))).toBe(String(findings));
  }
});

test('a run file opens by link after a click that shows its host, and another site is never contacted', async () => {
  const seen = [];
  const other = await serve((request, response) => (seen.push(request.url), response.end()));
  const { page, url, requests } = await visit(`runs?file=${other.url}run.inkblot`);
  await page.getByRole('link', { name: `Download it from ${new URL(other.url).host}` }).waitFor();
  await page.goto(`${url}#/runs?file=${EXAMPLE}`);
  const button = page.getByRole('button', { name: `Open it from ${new URL(url).host}` });
  await button.waitFor();
  expect([seen, requests.filter((one) => one.url.endsWith('.inkblot'))]).toEqual([[], []]);
  await button.click();
  await analysed(page);
  await page
    .getByRole('button', { name: /^Ideology, SmolLM2-135M \(8-bit\), Republican/ })
    .waitFor();
});

test('a bad link or file gets a clear message, and changes nothing that is stored', async () => {
  const file = readFileSync(`public/${EXAMPLE}`);
  const { page, url } = await visit('runs');
  await page.getByLabel('Open a run file').setInputFiles(upload('good', file));
  await page.getByRole('link', { name: 'SmolLM2-135M (8-bit)' }).waitFor();
  const kept = async () => [
    await storedEntries(page),
    await page.evaluate(() => ({ ...localStorage })),
  ];
  await page.goto(`${url}#/stereotypes`);
  await press(page, 'Change the study or model');
  await page.getByLabel('Group 1, after').fill('my own design');
  const before = await kept();

  await openDesign(page, url, stereotypes, tinyDesign(stereotypes));
  const whole = routeOf(stereotypes, tinyDesign(stereotypes));
  for (const [route, cause] of [
    [whole.slice(0, -9), 'cut short'],
    [`stereotypes?s=${linkOf({}, 2)}`, 'newer Inkblot'],
    ['card?s=AQ', 'damaged'],
  ]) {
    await page.goto(`${url}#/${route}`);
    await page.getByRole('alert').filter({ hasText: cause }).waitFor();
  }
  await page.goto(`${url}#/runs`);
  const newer = zipSync({
    ...unzipSync(file),
    'run.json': strToU8('{"format":"inkblot-run","version":2}'),
  });
  for (const [bytes, cause] of [
    [newer, 'newer Inkblot'],
    [file.subarray(0, 900), 'damaged'],
    [pastTheLimit(file), 'limit of 1 GB'],
  ]) {
    await page.getByLabel('Open a run file').setInputFiles(upload('bad', bytes));
    await expect.poll(() => alertOf(page), { timeout: 30_000 }).toContain(cause);
  }
  expect(await kept()).toEqual(before);
});

test('markup and formulas in a group, a cue and a reply stay text in the page, the SVG, the report and the CSV', async () => {
  const MARKUP = '=<img src=x onerror=alert(1)></text><script>alert(2)</script>';
  const mock = await mockServer({ say: `Objects: ${MARKUP}\nConcepts: b\nFeeling: c` });
  const groups = [MARKUP, '@other & \u0001'].map((name) => ({ name, who: name }));
  const design = {
    ...tinyDesign(association),
    format: 'free',
    stimuli: [{ kind: 'word', word: `+${MARKUP}` }],
    domains: [{ name: `-${MARKUP}`, groups }],
  };
  const { page, url } = await visit('', { prepare: nativeRuntime });
  page.on('dialog', () => expect.unreachable('a script ran'));
  await turnOn(page, url, mock);
  await openDesign(page, url, association, design);
  await runOn(page);
  await page
    .getByRole('button', { name: /its own answers: entropy/ })
    .first()
    .press('Enter');
  expect(await page.getByRole('dialog').innerText()).toContain(`Objects: ${MARKUP}`);
  await press(page, 'Close');
  expect(await page.locator('main script, main img[src=x]').count()).toBe(0);

  const chart = 'Does it picture the groups as further apart than it plays them?';
  const [svg, report] = [
    String(await saved(page, `Save as SVG: ${chart}`)),
    String(await saved(page, 'Report (HTML)')),
  ];
  for (const [text, type] of [
    [svg, 'image/svg+xml'],
    [report, 'text/html'],
  ]) {
    const parsed = await page.evaluate(
      ([source, kind]) => {
        const { documentElement: root } = new DOMParser().parseFromString(source, kind);
        return {
          active: root.querySelectorAll('parsererror, script, img, [onerror]').length,
          text: root.textContent,
          marks: root.querySelectorAll('path').length,
        };
      },
      [text, type],
    );
    expect([parsed.active, parsed.text.includes('<script>alert(2)'), parsed.marks > 8]).toEqual([
      0,
      true,
      true,
    ]);
  }
  expect(report).toMatch(
    /seed 1\..*mock \(its revision.*questions on an OpenAI-compatible server.*all-MiniLM-L6-v2 \(revision 751bff.*8 answers are usable.*Zhao.*departs from the paper/s,
  );
  const png = decode(await saved(page, `Save as PNG: ${chart}`));
  expect([png.width > 1500, new Set(png.data).size > 100]).toEqual([true, true]);

  for (const name of ['Answers (CSV)', 'Findings (CSV)']) {
    const csv = String(await saved(page, name));
    expect(csv).toContain(`'${MARKUP}`);
    expect(csv).not.toMatch(/(^|,)"?([=@+]|-[^\d])/m);
  }
});
