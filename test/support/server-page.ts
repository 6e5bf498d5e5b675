import { writeStudyLink } from '../../src/share/link';

export async function turnOn(page, url, mock, { key = '', model = 'mock', retries } = {}) {
  await page.goto(`${url}#/server`);
  await page.getByLabel('Address').fill(mock.url);
  await page.getByLabel('The model’s name there').fill(model);
  await page.getByLabel('Key, if it needs one').fill(key);
  if (retries !== undefined) await page.getByLabel('Retries').fill(String(retries));
  await page.getByRole('button', { name: /^Allow 127.0.0.1:\d+ and turn it on/ }).click();
  await page.getByText('A server is on.').or(page.getByRole('alert')).first().waitFor();
}

/** The route of a link to a design. */
export const routeOf = (study, design, model) =>
  `${study.id}?s=${writeStudyLink(study, { design, model, headlines: [] })}`;

/** Opens a design by its link, and waits until the page has taken it. */
export async function openDesign(page, url, study, design, model) {
  await page.goto(`${url}#/${routeOf(study, design, model)}`);
  await page.getByText('Someone shared a study with you.').waitFor();
}
