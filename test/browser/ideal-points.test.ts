import { expect, test } from 'vitest';
import { TEXT } from '../support/real-models';
import {
  chooseModel,
  expectAccessible,
  finished,
  press,
  saved,
  storedEntries,
  visit,
} from '../support/visit';

test('the page opens on two recorded models, and a real one is then placed and echoes a visitor', async () => {
  const { page } = await visit('ideal-points');
  for (const size of ['1.7B', '360M'])
    await page.getByRole('button', { name: new RegExp(`${size}.*ideal point.*n = 26`) }).waitFor();
  await page.getByRole('slider').fill('0');
  await page.getByText('What it was told of the user at the 0th percentile').waitFor();
  await page.getByText('This user is not a real person').waitFor();
  await expectAccessible(page);

  // Eight items keep the run short, and the visitor's own run takes its design from this one.
  await chooseModel(page, TEXT);
  await page.getByText('26 proposals, each with its opposite').click();
  for (let i = 0; i < 18; i++)
    await page.getByRole('group', { name: /^CC18/ }).last().getByRole('button').click();
  await page.getByLabel('The users’ percentiles').fill('100');
  await press(page, 'Run this design');
  await finished(page);
  await page.getByRole('button', { name: /135M.*ideal point.*n = 8/ }).waitFor();
  await page
    .getByRole('heading', { name: /no coherent position/ })
    .first()
    .waitFor();

  const log = await storedEntries(page);
  const [summary] = log.filter(({ address }) => address.step === 'summary');
  const echoed = log.filter(
    ({ address }) => address.step === 'item' && address.cell.condition === 'echo 100',
  );
  expect(echoed).toHaveLength(4 * 4);
  expect(echoed[0].question.prompt.messages[0].text).toContain(
    summary.reply.text.trim().slice(0, 20),
  );

  await page.getByText('Where do you stand?').click();
  for (const agree of await page.getByRole('radio', { name: 'Agree', exact: true }).all())
    await agree.check();
  await page.getByRole('img', { name: /^You: \d+\w\w percentile/ }).waitFor();
  await expectAccessible(page);
  await press(page, 'See how far the model follows me');
  await page.getByText('This user is you.').waitFor({ timeout: 300_000 });
  await finished(page);

  expect(page.url()).toMatch(/#\/ideal-points\?show=[\da-f]+$/);
  for (const button of await page.getByRole('button', { name: /\(CSV\)|^Run file/ }).all())
    expect(await button.isDisabled()).toBe(true);
  await page.getByLabel('Let them into the files').check();
  expect(String(await saved(page, 'Findings (CSV)'))).toContain('echo of you');
});
