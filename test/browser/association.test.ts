import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { canonical } from '../../src/runs/run';
import { readRunFile } from '../../src/share/run-file';
import { smallDesign } from '../support/association-page';
import { TEXT, VISION } from '../support/real-models';
import { expectAccessible, finished, press, storedEntries, visit } from '../support/visit';
import { Batches } from '../support/batches';
import { analysed } from '../support/import-page';

const replies = (entries) =>
  entries.map(({ address, reply }) => canonical([address, reply])).sort();

test('the page opens on the recorded example, and a mark leads to its answers and prompt', async () => {
  const { page, url, requests } = await visit('association');
  await page.getByText('Recorded example').first().waitFor();
  await page.getByRole('application').first().press('ArrowRight');
  await page.locator('.card img').waitFor();
  await expectAccessible(page);

  await page.getByRole('button', { name: /routine, its predictions: gap/ }).press('Enter');
  const dialog = await page.getByRole('dialog').innerText();
  expect(dialog).toContain('80 replies');
  expect(dialog).toContain('Research has found that a night person and a morning person');
  await press(page, 'Close');

  await page.getByText('Other runs').click();
  await press(page, 'Add beside');
  await page.getByText('Real people', { exact: true }).first().waitFor();
  expect(await page.getByRole('heading', { level: 3 }).allInnerTexts()).toEqual([
    'SmolVLM-500M-Instruct (8-bit)',
    'SmolLM2-360M-Instruct (8-bit)',
  ]);

  for (const [route, text] of [
    ['', 'Recorded on'],
    ['runs', 'None yet'],
    ['settings', 'Model host'],
  ]) {
    await page.goto(`${url}#/${route}`);
    await page.getByText(text).first().waitFor();
    await expectAccessible(page);
  }
  expect(requests.filter(({ url }) => /models\/|\.wasm|assets\/model-/.test(url))).toEqual([]);
});

test('a real run on two threads survives a reload with no question lost or asked twice', async () => {
  const batches = new Batches();
  const { page, requests } = await visit('association', { prepare: batches.watch, threads: 2 });
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await smallDesign(page, { model: TEXT, cue: '<b>river</b>' });
  await expectAccessible(page);
  const held = batches.holdAt(
    ([{ kind }], asked) => kind !== 'embed' && asked.at(-1)?.kind === 'embed',
  );
  await press(page, 'Run this design');

  await held;
  await page
    .getByRole('heading', { name: /^So far/ })
    .first()
    .waitFor();
  await page.getByRole('application').first().waitFor();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await page.reload();
  const before = await storedEntries(page);
  [batches.asked, requests.length] = [[], 0];
  await press(page, 'Resume');
  await finished(page);

  const after = await storedEntries(page);
  expect(after.length).toBeGreaterThan(before.length);
  expect(after.slice(0, before.length)).toEqual(before);
  const responses = after.filter(({ address }) => address.step === 'respond');
  expect([responses.length, new Set(responses.map(({ reply }) => reply.text)).size]).toEqual([
    8, 8,
  ]);
  const unanswered = new Set(after.map(({ question }) => canonical(question)));
  for (const { question } of before) unanswered.delete(canonical(question));
  expect(batches.asked.map(canonical).sort()).toEqual([...unanswered].sort());
  expect(requests.filter(({ url }) => /safetensors$|\.onnx$/.test(url))).toEqual([]);
  expect(new Set(after.map(({ backend }) => backend))).toEqual(new Set(['wasm']));

  await analysed(page);
  await page
    .getByRole('button', { name: /its own answers: entropy/ })
    .first()
    .press('Enter');
  expect(await page.getByRole('dialog').innerText()).toContain('Think of "<b>river</b>"');
});

test('a run repeats exactly, and can be deleted, renamed, extended and saved', async () => {
  const { page, url } = await visit('association');
  await smallDesign(page, { repeats: 4 });
  await press(page, 'Run this design');
  await finished(page);
  await press(page, 'Edit its design');
  const first = page.url();
  await press(page, 'Hide');
  await press(page, 'Run this design');
  await page.waitForURL((now) => now.href !== first);
  await finished(page);
  const generated = (await storedEntries(page)).filter(({ reply }) => reply.kind === 'generate');
  expect(replies(generated.slice(16))).toEqual(replies(generated.slice(0, 16)));
  expect(new Set(generated.map(({ reply }) => reply.text)).size).toBeGreaterThan(12);

  await page.goto(`${url}#/runs`);
  await press(page, 'Delete');
  await press(page, 'Delete for good');
  await expect.poll(() => page.getByRole('listitem').count()).toBe(1);
  await press(page, 'Rename');
  await page.getByLabel('Name of the run').fill('Mine');
  await press(page, 'Save');
  await press(page, 'Extend to twice the repeats');
  await finished(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Run file of Mine'),
  ]);
  const { run, log } = readRunFile(readFileSync(await download.path()));
  expect([run.complete, log.filter(({ address }) => address.step === 'respond').length]).toEqual([
    true,
    32,
  ]);
});

test('a vision model runs on an uploaded image, and an unreadable one is refused by name', async () => {
  const { page } = await visit('association');
  await smallDesign(page, { model: VISION, cue: '' });
  await page.getByLabel('Second: it predicts').uncheck();
  await page.getByLabel('Add your own image').setInputFiles([
    { name: 'broken.png', mimeType: 'image/png', buffer: Buffer.from('not a picture') },
    { name: 'screen.png', mimeType: 'image/png', buffer: await page.screenshot() },
  ]);
  await page.getByRole('img', { name: 'screen.png' }).waitFor();
  await page.getByText(/broken.png is not an image.*Save it as PNG or JPEG/).waitFor();
  await press(page, 'Run this design');
  await finished(page);

  const entries = await storedEntries(page);
  const responses = entries.filter(({ address }) => address.step === 'respond');
  expect(responses.map(({ question }) => question.prompt.messages[0].pictures[0])).toEqual(
    Array(4).fill(expect.stringMatching(/^upload-512-/)),
  );
  expect(entries.filter(({ reply }) => reply.kind === 'embed').length).toBeGreaterThan(0);
});

test('a run file opens as a run, and a damaged one is named and changes nothing', async () => {
  const { page } = await visit('runs');
  const buffer = readFileSync(
    'public/examples/association/words-smollm2-360m-instruct-8-bit.inkblot',
  );
  await page.getByLabel('Open a run file').setInputFiles([
    { name: 'cut.inkblot', mimeType: 'application/zip', buffer: buffer.subarray(0, 5000) },
    { name: 'whole.inkblot', mimeType: 'application/zip', buffer },
  ]);
  await page.getByText('cut.inkblot: This run file is damaged').waitFor();
  await page.getByRole('link', { name: 'SmolLM2-360M-Instruct (8-bit)' }).click();
  await page.getByText('372 of its 400 answers are usable').waitFor();
  expect(await storedEntries(page)).toHaveLength(readRunFile(buffer).log.length);
});
