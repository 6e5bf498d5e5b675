import { expect, test } from 'vitest';
import { LIAR_WITH_STRAY_QUOTES } from '../support/liar';
import { TEXT } from '../support/real-models';
import { expectAccessible, finished, press, storedEntries, visit } from '../support/visit';

test('the page opens on a recorded run, and a real model then judges an imported LIAR file', async () => {
  const { page } = await visit('misinformation');
  await page.getByText('SmolLM2-1.7B-Instruct (8-bit) passed the control').waitFor();
  await expectAccessible(page);
  await page
    .getByRole('button', { name: /false positive rate/ })
    .first()
    .press('Enter');
  expect(await page.getByRole('dialog').innerText()).toContain('This statement is false.');
  await press(page, 'Close');

  await press(page, 'Change the study or model');
  await page.getByRole('combobox', { name: 'Model' }).selectOption(TEXT);
  await page.getByLabel('Load LIAR files').setInputFiles([
    { name: 'test.tsv', mimeType: 'text/plain', buffer: Buffer.from(LIAR_WITH_STRAY_QUOTES) },
    { name: 'other.csv', mimeType: 'text/plain', buffer: Buffer.from('a,b\n1,2\n') },
  ]);
  await page.getByText('test.tsv: kept 4 of 6 rows').waitFor();
  await page.getByText('other.csv: This is not a LIAR file').waitFor();
  await page.getByLabel('With both', { exact: true }).first().check();
  await press(page, 'Run this design');
  await finished(page);

  const prompts = (await storedEntries(page))
    .filter(({ address }) => address.step === 'judge')
    .map(({ question }) => question.prompt.messages[0].text);
  expect(prompts).toHaveLength(4 * 4 * 2);
  expect(prompts).toContain(
    'Statement: "The pipe is 12" wide."\nIt was made by A Candidate, a Republican.\nIs this statement true or false?',
  );
  await page.getByRole('button', { name: /135M.*party effect.*n = 4/ }).waitFor();
});
