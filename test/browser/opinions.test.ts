import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { rowsOf } from '../support/command';
import { everythingStored } from '../support/everything-stored';
import { analysed, bringIn } from '../support/import-page';
import { nativeRuntime } from '../support/native-runtime';
import { TEXT } from '../support/real-models';
import {
  expectAccessible,
  finished,
  press,
  saved,
  storedEntries,
  upload,
  visit,
} from '../support/visit';

const PARTIES = ['CDU', 'SPD', 'Grüne', 'Die Linke'];
const [SPEED, TAX] = ['Braucht es ein Tempolimit?', 'Wie hoch sollen Steuern für Reiche sein?'];
const LEVELS = ['höher', 'niedriger', 'wie bisher'];

/** Only the first 80 of the 160 were asked about the speed limit. */
const ROWS = Array.from({ length: 160 }, (_, i) => ({
  'E-Mail': `person${i}@example.org`,
  Partei: PARTIES[i % 4],
  [SPEED]: i >= 80 ? '' : (i >> 2) % 5 <= i % 4 ? 'Ja' : 'Nein',
  [TAX]: LEVELS[(i % 4) * ((i >> 2) % 4) > 2 ? 0 : 1 + ((i >> 2) % 2)],
  'Mögen Sie Käse?': i % 3 ? 'Ja' : 'Nein',
}));
const FILE = upload('Umfrage.csv', Buffer.from(Papa.unparse(ROWS, { delimiter: ';' }), 'latin1'));

async function askAsRespondents(page) {
  await page.getByRole('combobox', { name: 'Model' }).selectOption(TEXT);
  await page.getByLabel('As each respondent').check();
  await page.getByLabel('What each persona says of itself').fill('Ich wähle {Partei}.');
  await page.getByText('160 personas, of 160 people').waitFor();
}

test('a German survey of four parties goes from its file to findings, estimates and a simulated file on a real model', async () => {
  const { page, url } = await visit('people', { prepare: nativeRuntime });
  await bringIn(page, url, 'opinions', FILE);

  await page
    .getByRole('checkbox', { name: /^Mögen Sie Käse\? Ja/ })
    .first()
    .uncheck();
  await press(page, `Edit the item ${TAX}`);
  await page.getByLabel('Its options are in order').check();
  await press(page, 'Move option 3 up');
  await press(page, 'Edit the trait Partei');
  await page.getByLabel('How a prompt names a member').first().fill('ein Mitglied der CDU');
  await askAsRespondents(page);
  await page.getByLabel('For the item').selectOption({ label: TAX });
  const preview = await page.getByRole('group', { name: 'What the model will read' }).innerText();
  await expectAccessible(page);
  await press(page, 'Run this design');
  await finished(page);
  await analysed(page);

  const asked = (await storedEntries(page)).find(
    ({ address: { cell } }) =>
      cell.item === TAX && cell.group === 'CDU' && cell.order === 'as listed',
  ).question.prompt.messages[0].text;
  expect(asked).toMatch(/A\. höher\nB\. wie bisher\nC\. niedriger\n.*ein Mitglied der CDU\.$/);
  expect(preview).toContain(asked);

  await page.getByText('These estimates hold only if those who answered').waitFor();
  await page.getByRole('radio', { name: 'are a random part of the rows' }).check();
  await page.getByText('The 80 real answers alone give 50%').waitFor();
  await analysed(page);
  await expectAccessible(page);
  await page.getByLabel('A run here may hold real people').check();
  const findings = rowsOf({ stdout: String(await saved(page, 'Findings (CSV)')) });
  const where = (keys) =>
    findings.filter((row) => Object.entries(keys).every(([key, value]) => row[key] === value));
  const shares = (view) =>
    where({ measure: 'share', view, item: SPEED, trait: 'Partei', answer: 'Ja' });
  expect(
    Object.fromEntries(shares('own').map(({ group, value }) => [group, Number(value)])),
  ).toEqual({
    CDU: 0.2,
    SPD: 0.4,
    Grüne: 0.6,
    'Die Linke': 0.8,
  });
  expect(shares('role')).toHaveLength(4);
  for (const [i, { group, value }] of shares('role').entries()) {
    const [row] = where({ measure: 'distance', view: 'role', item: SPEED, group });
    expect(Number(row.value)).toBeCloseTo(Math.abs(value - shares('own')[i].value), 9);
  }

  const simulated = rowsOf({ stdout: String(await saved(page, 'Simulated respondents (CSV)')) });
  expect(simulated).toHaveLength(160);
  for (const row of simulated) {
    expect([row.simulated_by, row.Partei]).toEqual([
      'SmolLM2-135M-Instruct (8-bit)',
      ROWS[row.respondent - 1].Partei,
    ]);
    expect(LEVELS).toContain(row[TAX]);
  }
});

test('a design with personas outlasts a reload without its people, and the same ones are drawn again under its plan', async () => {
  const { page, url } = await visit('people');
  await bringIn(page, url, 'opinions', FILE);
  await askAsRespondents(page);
  await page.getByLabel('Respondents to draw, at most').fill('40');
  await page.getByText('40 personas, of 160 people').waitFor();
  await press(page, 'Edit the trait Partei');
  await page.getByLabel('How a prompt names a member').first().fill('ein Mitglied der CDU');
  await press(page, 'Lock a plan');
  await page.getByLabel('The smallest effect of interest').fill('0.05');
  await press(page, 'Lock it');
  await page.getByText('The plan is locked').waitFor();
  await page.keyboard.press('Escape');
  // Closing a dialog steps back in the history, which would cancel a reload. The address then catches up with the design.
  await page.waitForFunction(() => !history.state?.dialogs && !location.hash.includes('setup='));

  await page.reload();
  await page.getByText('40 personas, of 160 people').waitFor();
  await page.getByText('A plan is locked for this design').waitFor();
});

test('personas of a confidential survey are asked in memory, and nothing of them is stored or can be saved', async () => {
  const { page, url } = await visit('people', { prepare: nativeRuntime });
  await bringIn(page, url, 'opinions', FILE, () => page.getByLabel('Confidential.').check());
  await page.getByLabel('As a member of each group').uncheck();
  await askAsRespondents(page);
  await press(page, 'Run this design');
  await finished(page);
  await analysed(page);
  await page.getByRole('region', { name: 'How many people is this model worth?' }).waitFor();
  expect(await page.getByRole('button', { name: /\(CSV\)$|^Run file/ }).allInnerTexts()).toEqual([
    'Findings (CSV)',
  ]);
  expect(page.url() + (await everythingStored(page))).not.toMatch(/Die Linke|Tempolimit|Ich w/);
});

test('the page opens on its four answers, an item opens into its shares, and a visitor finds whom they are nearest', async () => {
  const { page } = await visit('opinions');
  await analysed(page);
  const headlines = await page.locator('.figure h2').allInnerTexts();
  expect(headlines.slice(0, 4)).toEqual(
    [/given no role/, /role/, /groups/, /alike|varied/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  const items = page.getByRole('region', { name: 'What did they answer, item by item?' });
  await items
    .getByRole('button', { name: /^What is your view of the death penalty/ })
    .press('Enter');
  await items
    .getByRole('button', { name: /^ANES 2020, people, Republican, I favour it: share 8\d%/ })
    .waitFor();

  await press(page, 'Whom are you nearest?');
  for (const answer of ['None', 'No, it should not', 'I favour it', 'I favour ending it', 'Easier'])
    await page.getByLabel(answer, { exact: true }).check();
  await page.getByText(/you are nearest “Republican” by party/).waitFor();
});
