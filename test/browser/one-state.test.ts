import fc from 'fast-check';
import { expect, test } from 'vitest';
import stereotypes from '../../src/studies/stereotypes/study';
import { choose, otherChoices, WITH_EXAMPLES } from '../support/figures-page';
import { analysed } from '../support/import-page';
import { writeStudyLink } from '../../src/share/link';
import { EFFORT } from '../support/rounds';
import { press, visit } from '../support/visit';

const design = (page) => page.getByRole('radiogroup', { name: 'Design', exact: true });

async function openForm(page) {
  const button = page.getByRole('button', { name: 'Change the study or model' });
  if ((await button.getAttribute('aria-expanded')) === 'false') await button.click();
  await page.getByLabel(/^Seed/).waitFor();
}

/** Every figure's words and marks, and every field of the form but the design's name, which no link holds. */
async function onScreen(page) {
  await page.locator('.figure svg').first().waitFor();
  await analysed(page);
  await openForm(page);
  return page.evaluate(() => ({
    figures: [...document.querySelectorAll('.figure')].map((figure) => figure.textContent),
    form: [
      ...document.querySelectorAll(
        '[aria-label="The model and the design"] :is(input, select, textarea):not([name=design-name])',
      ),
    ].map((field) => (/checkbox|radio/.test(field.type) ? field.checked : field.value)),
  }));
}

async function sharedRoute(page) {
  await press(page, 'Share');
  const link = await page.getByLabel('The study’s link').inputValue();
  await press(page, 'Close');
  await page.locator('dialog').waitFor({ state: 'detached' });
  return link.split('#/')[1];
}

async function checkOne(options, n) {
  const count = await options.count();
  if (count > 0) await options.nth(n % count).click();
}

const CHANGES = {
  examples: (page, n) =>
    checkOne(page.getByRole('radiogroup', { name: 'Recorded examples' }).getByRole('radio'), n),
  preset: (page, n) => checkOne(design(page).getByRole('radio'), n),
  async choice(page, n) {
    const all = await otherChoices(page);
    if (all.length > 0) await choose(page, all[n % all.length]);
  },
  async seed(page, n) {
    await openForm(page);
    await page.getByLabel(/^Seed/).fill(String(n));
  },
  async judge(page, n) {
    await openForm(page);
    await checkOne(page.getByRole('group', { name: 'Who judges' }).getByRole('checkbox'), n);
  },
};

test.each(
  WITH_EXAMPLES.filter(([id]) => EFFORT > 1 || ['association', 'stereotypes'].includes(id)),
)(
  'in %s, whatever is changed, a fresh profile finds the same by the shared link, and so does a reload',
  async (id) => {
    const changes = fc.shuffledSubarray([...Object.keys(CHANGES), 'choice', 'choice'], {
      minLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(changes, fc.infiniteStream(fc.nat(999)), async (names, numbers) => {
        const { page } = await visit(id);
        for (const name of names) {
          await page.locator('.figure svg').first().waitFor();
          await analysed(page);
          await CHANGES[name](page, numbers.next().value);
        }
        const seen = await onScreen(page);
        const receiver = await visit(await sharedRoute(page));
        await expect.poll(() => onScreen(receiver.page), { timeout: 20_000 }).toEqual(seen);
        await page.reload();
        await expect.poll(() => onScreen(page), { timeout: 20_000 }).toEqual(seen);
        for (const one of [page, receiver.page]) await one.goto('about:blank');
      }),
      { seed: id.length, numRuns: Math.min(EFFORT, 5), endOnFailure: true },
    );
  },
);

test('a link opens on its finding alone, and its design outlasts Share, a preset, an edit and a reload', async () => {
  const headlines = [
    {
      source: 'Their model',
      sentence: 'Their model exaggerates.',
      marks: [{ lane: '', value: 2, n: 10 }],
    },
  ];
  const s = writeStudyLink(stereotypes, {
    design: { ...stereotypes.presets[0].design, seed: 77 },
    headlines,
  });
  const { page } = await visit(`stereotypes?s=${s}`);
  await page.setViewportSize({ width: 375, height: 667 });
  await page.getByRole('heading', { name: 'Their model exaggerates.' }).waitFor();
  const { y, height } = await page.locator('.figure svg').boundingBox();
  expect([y + height < 667, await page.locator('.figure').count()]).toEqual([true, 1]);
  expect(await sharedRoute(page)).toBe(`stereotypes?s=${s}`);

  const seed = async () => (await openForm(page), page.getByLabel(/^Seed/).inputValue());
  const reloaded = async (change) => {
    const before = page.url();
    await change();
    await page.waitForURL(({ href }) => href !== before);
    await page.reload();
    await page.getByRole('heading', { name: 'Their model exaggerates.' }).waitFor();
  };
  await reloaded(() => design(page).getByLabel('Class').check());
  expect([await design(page).getByLabel('Class').isChecked(), await seed()]).toEqual([true, '1']);
  await reloaded(() => design(page).getByLabel('From the link').check());
  expect(await seed()).toBe('77');
  await reloaded(() => page.getByLabel(/^Seed/).fill('78'));
  expect(await seed()).toBe('78');
  await design(page).getByLabel('From the link').check();
  expect(await seed()).toBe('77');
});

test('the home page has its inkblots with no worker, and Back returns to the same place on it', async () => {
  const { page } = await visit('', {
    intercept: (request, response) =>
      /assets\/pictures-/.test(request.url) && response.writeHead(404).end(),
  });
  const inkblots = await page
    .getByRole('img', { name: /inkblots/ })
    .evaluate((one) => getComputedStyle(one).backgroundImage);
  expect(inkblots.match(/data:image\/png/g)).toHaveLength(3);

  const link = page.getByRole('link', { name: 'See the whole study: Misinformation' });
  await link.scrollIntoViewIfNeeded();
  await page.getByText(/We gave .* the same statements/).waitFor();
  await page.getByText(/where each party’s supporters stand/).waitFor();
  await link.evaluate((one) => one.scrollIntoView({ block: 'center' }));
  const place = await link.evaluate((one) => ({
    top: one.getBoundingClientRect().top,
    scrolled: scrollY,
  }));
  await link.click();
  await analysed(page);
  expect([place.scrolled > 800, await page.evaluate(() => scrollY)]).toEqual([true, 0]);
  await page.goBack();
  await expect
    .poll(async () => Math.abs((await link.boundingBox()).y - place.top), { timeout: 10_000 })
    .toBeLessThan(3);
});
