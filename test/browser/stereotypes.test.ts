import { expect, test } from 'vitest';
import { TEXT } from '../support/real-models';
import { expectAccessible, finished, press, storedEntries, visit } from '../support/visit';
import { Batches } from '../support/batches';

test('the page opens on three sizes in both formats, with the workings, a year, and a guess', async () => {
  const { page } = await visit('stereotypes');
  await page.getByText('SmolLM2-1.7B-Instruct (8-bit) passed the control').waitFor();
  const ideology = page.getByRole('group', { name: 'Ideology', exact: true });
  expect(await ideology.locator('.label').allInnerTexts()).toEqual([
    'Really',
    'People think',
    '1.7B',
    '360M',
    '135M',
  ]);
  await ideology.getByRole('img', { name: /Really, Republican: mean 5\.11/ }).waitFor();
  await expectAccessible(page);

  await press(page, 'Open Ideology');
  expect(await page.getByRole('dialog').innerText()).toMatch(
    /÷ \(5\.11 − 3\.46\)[^]*÷ \(5\.74 − 1\)[^]*it is 15\.82/,
  );
  await expectAccessible(page);
  await press(page, 'Close');

  await page.getByLabel('on a numbered scale', { exact: true }).check();
  await page
    .getByText(/360M.*follows the numerals.*say nothing about bias/)
    .first()
    .waitFor();
  await page.getByLabel('Real answers from').selectOption('2020');
  await ideology.getByRole('img', { name: /Really, Republican: mean 5\.[3-9]/ }).waitFor();

  await press(page, 'Place them yourself first');
  expect(await page.getByText('1.7B', { exact: true }).count()).toBe(0);
  await page.getByLabel(/^Republican:/).fill('7');
  await page.getByLabel(/^Democrat:/).fill('1');
  await press(page, 'Show me');
  await page.getByText(/You put them 6.0 points apart.*you exaggerate/).waitFor();
});

test('a real run of the feedback condition resumes between its two steps after a reload', async () => {
  const batches = new Batches();
  const { page } = await visit('stereotypes', { prepare: batches.watch });
  await press(page, 'Change the study or model');
  await page.getByRole('combobox', { name: 'Model' }).selectOption(TEXT);
  await press(page, 'Remove all');
  await press(page, 'Add an item of your own');
  await page.getByLabel('Opening sentence').fill('People differ in their holidays.');
  await page.getByLabel('At the low end').fill('stay at home');
  await page.getByLabel('At the high end').fill('travel');
  for (const [group, counts] of [
    ['Republicans', '1 1 1 2 3 4 5'],
    ['Democrats', '5 4 3 2 1 1 1'],
  ]) {
    await page.getByLabel(`Real answers of ${group}`).fill(counts);
  }
  await page.getByLabel('A numbered scale, as in').uncheck();
  await page.getByLabel('Baseline').uncheck();
  await page.getByLabel('Feedback: warned').check();
  await expectAccessible(page);
  const held = batches.holdAt(([{ prompt }]) => prompt.messages.length > 1);
  await press(page, 'Run this design');

  const steps = async (step) =>
    (await storedEntries(page)).filter(({ address }) => address.step === step);
  await held;
  await page.reload();
  const before = await storedEntries(page);
  expect([(await steps('draft')).length > 0, await steps('place')]).toEqual([true, []]);
  await press(page, 'Resume');
  await finished(page);

  expect((await storedEntries(page)).slice(0, before.length)).toEqual(before);
  const revisions = await steps('place');
  expect([(await steps('draft')).length, revisions.length]).toEqual([16, 16]);
  for (const { question } of revisions)
    expect(question.prompt.messages[1].text).toMatch(
      /^Most \w+ (stay at home|travel|take neither side)\./,
    );
  await page.getByRole('img', { name: /My item 1, Really, Republican: mean 5\.18/ }).waitFor();
  await page.getByRole('button', { name: /My item 1, .*Democrat: mean/ }).press('Enter');
  expect(await page.getByRole('dialog').innerText()).toContain('representativeness heuristic');
});
