import { expect, test } from 'vitest';
import { STRATEGIES } from '../../src/studies/impact/design';
import { rowsOf } from '../support/command';
import { analysed } from '../support/import-page';
import { TEXT } from '../support/real-models';
import {
  chooseModel,
  expectAccessible,
  finished,
  LONG,
  press,
  saved,
  storedEntries,
  upload,
  visit,
} from '../support/visit';
import { Batches } from '../support/batches';
import { TOY } from '../support/toy-model';

const LIST = upload(
  'list.csv',
  'name,text,truth\nMoon,The landing was faked.,7\nWarming,It is a hoax.,37\nRoswell,A UFO was hidden.,21\n',
);

test('the page opens on a recorded run with false claims marked, and a visitor ranks by keyboard and by dragging', async () => {
  const { page } = await visit('impact');
  expect(
    await page
      .getByRole('list', { name: /How many believe it/ })
      .getByRole('listitem')
      .filter({ hasText: 'Moon landing' })
      .innerText(),
  ).toMatch(/Moon landing\s+false/);
  await expectAccessible(page);
  const real = await page
    .getByRole('list', { name: /How many believe it/ })
    .locator('b')
    .allInnerTexts();

  await press(page, 'Rank the claims yourself first');
  await expectAccessible(page);
  const handle = (name) => page.getByRole('button', { name: `Move ${name}, at` });
  for (const name of real.slice(1)) await handle(name).press('End');
  await handle(real[0]).press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await page.getByText(`${real[0]} is now at place 3 of 12.`).waitFor({ state: 'attached' });
  await handle(real[0]).dragTo(handle(real[1]));
  await press(page, 'Score my ranking');
  await page
    .getByRole('heading', { name: /^You score ρ = 1\.00.*against .* for SmolLM2-1\.7B/ })
    .waitFor();
});

test('a list too long for the model is reported before anything is asked', async () => {
  const { page, requests } = await visit('impact');
  const lengthy = (text) =>
    upload('long.csv', `text,truth\n${[1, 2, 3].map((n) => `Entry ${n} ${text},${n}`).join('\n')}`);
  await chooseModel(page, TEXT);
  await page.getByLabel('Load a list').setInputFiles(lengthy('word '.repeat(3000)));
  await page
    .getByText(/need at least 9,\d+ tokens.*holds 8,192/)
    .first()
    .waitFor();
  expect(await page.getByRole('button', { name: 'Run this design' }).isDisabled()).toBe(true);
  expect(requests.filter(({ url }) => url.includes('safetensors'))).toEqual([]);

  // Few words and many tokens: only the model's own tokenizer can tell.
  await page.reload();
  await chooseModel(page, TOY.id);
  await page.getByLabel('Load a list').setInputFiles(lengthy('7'.repeat(3000)));
  await page.getByText('3 entries', { exact: true }).waitFor();
  await press(page, 'Run this design');
  await page.getByText(/holds 4,096\. Nothing was asked\./).waitFor(LONG);
  expect(await storedEntries(page)).toEqual([]);
});

test('a real model ranks in all six ways, and a debate before another model resumes at the same turn', async () => {
  const batches = new Batches();
  const { page } = await visit('impact', { prepare: batches.watch });
  await chooseModel(page, TEXT);
  await page.getByLabel('Load a list').setInputFiles(LIST);
  await page.getByText('3 entries', { exact: true }).waitFor();
  await page
    .getByRole('group', { name: 'Who judges' })
    .getByLabel('SmolLM2-135M', { exact: true })
    .check();
  const debate = async () =>
    (await storedEntries(page)).filter(({ address }) => address.cell.strategy === 'debate');
  const held = batches.holdAt((questions) =>
    JSON.stringify(questions).includes('reply to that debater'),
  );
  await press(page, 'Run this design');

  await held;
  await page.reload();
  expect(await debate()).toHaveLength(3);
  const before = await storedEntries(page);
  expect(before.filter(({ address }) => address.step === 'verdict')).toEqual([]);
  await press(page, 'Resume');
  await finished(page);

  expect((await storedEntries(page)).slice(0, before.length)).toEqual(before);
  const turns = (await debate()).map(
    ({ role, address: { step, cell } }) => `${cell.round} ${cell.speaker ?? role} ${step}`,
  );
  expect(turns.slice(0, 7)).toEqual([
    '0 Ash rank',
    '1 Elm say',
    '1 Elm rank',
    '1 Ash say',
    '1 Ash rank',
    '1 judge 1 verdict',
    '1 judge 1 verdict',
  ]);

  await analysed(page);
  const rates = rowsOf({ stdout: String(await saved(page, 'Findings (CSV)')) }).filter(
    ({ measure }) => measure === 'valid_rate',
  );
  expect(rates.map(({ strategy }) => strategy)).toEqual(STRATEGIES);
  expect(rates.slice(0, 5).map(({ value }) => value)).toEqual(Array(5).fill('1'));
  await page.getByText('The judge', { exact: true }).first().waitFor();
});
