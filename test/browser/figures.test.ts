import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { workFolder } from '../support/command';
import { choose, underEachChoice, WITH_EXAMPLES } from '../support/figures-page';
import { analysed } from '../support/import-page';
import { EFFORT } from '../support/rounds';
import { press, saved, visit } from '../support/visit';

const { inkblot, path } = workFolder();
const PHONE = { width: 375, height: 667 };
const LAPTOP = { width: 1280, height: 720 };

/** Of a figure on the page and of its saved file: the chart's words and marks, and what stands around them. */
function compared(section, file) {
  const bare = (text) => text.replace(/\s/g, '');
  const contents = (chart) => ({
    words: bare(
      [...chart.querySelectorAll('text:not(.tick)')].map((one) => one.textContent).join(''),
    ),
    marks: [...chart.querySelectorAll('[data-mark] > title')].map((one) => one.textContent),
    dots: [...chart.querySelectorAll('[data-mark] > path')].map(
      (one) => one.getAttribute('d').split('M').length,
    ),
  });
  const alone = new DOMParser().parseFromString(file, 'image/svg+xml').documentElement;
  const written = bare([...alone.querySelectorAll('text')].map((one) => one.textContent).join(''));
  const chosen = [...section.querySelectorAll('[role=radiogroup], label:has(select)')].map(
    (control) => {
      const option =
        control.querySelector('option:checked') ?? control.querySelector(':checked').parentElement;
      return `${(control.querySelector('.label') ?? control.firstChild).textContent}:${option.textContent}`;
    },
  );
  const around = [...section.querySelectorAll('h2, .further')].map((one) => one.textContent);
  return {
    page: contents(section.querySelector('svg')),
    file: contents(alone.querySelector('.chart')),
    missing: [section.ariaLabel, ...around, ...chosen].filter(
      (text) => !written.includes(bare(text)),
    ),
    foot: /Comparedwith:.{4,}Source:Inkblot,.+on.{4,}/.test(written),
    outside: /var\(|(href|src)="|url\((?!data:)|NaN|undefined/.exec(
      file.replace(/base64,[^)]*/g, ''),
    )?.[0],
  };
}

test.each(WITH_EXAMPLES)(
  'in %s, under each choice, every saved SVG has the page’s words and marks, its choices, its baseline and its source',
  async (id, study) => {
    const { page, url } = await visit(id);
    const seen = new Set();
    await underEachChoice(page, url, study, async () => {
      for (const section of await page.locator('.figure').all()) {
        const [question, text] = await section.evaluate((one) => [
          one.ariaLabel,
          one.textContent +
            [...one.querySelectorAll(':checked')].map((chosen) => chosen.parentElement.textContent),
        ]);
        if (seen.has(text)) continue;
        seen.add(text);
        const file = String(await saved(page, `Save as SVG: ${question}`));
        const { page: shown, ...found } = await section.evaluate(compared, file);
        expect(found, question).toEqual({
          file: shown,
          missing: [],
          foot: true,
          outside: undefined,
        });
        expect(shown.words.length, question).toBeGreaterThan(20);
      }
    });
    expect(seen.size).toBeGreaterThan(6);
  },
);

test('a saved figure is the same from a dark phone as from a light laptop, and names a choice that was made above it', async () => {
  const { page } = await visit('stereotypes');
  await analysed(page);
  await choose(page, { label: 'Real answers from', name: 'all years together' });
  const save = async () =>
    String(await saved(page, 'Save as SVG: How far out does it push each group?'));
  const first = await save();
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await save()).toBe(first);
  expect(first.replace(/<[^>]*>/g, '')).toContain('Real answers from: all years together.');
});

test('a chart cannot be saved with rough intervals, and a choice that needs no analysis starts none', async () => {
  const { page } = await visit('stereotypes');
  await analysed(page);
  await page.evaluate(() => {
    window.drafts = [];
    new MutationObserver(() => {
      const busy = document.querySelector('.results').ariaBusy === 'true';
      if (busy) window.drafts.push(document.querySelector('[aria-label^="Save as SVG"]').disabled);
    }).observe(document.querySelector('.results'), { attributes: true, subtree: true });
  });
  await choose(page, { label: 'Real answers from', name: 'all years together' });
  expect((await page.evaluate(() => window.drafts.splice(0))).at(-1)).toBe(true);

  const workers = page.workers();
  await Promise.all(
    workers.map((worker) =>
      worker.evaluate(() => addEventListener('message', () => (self.asked = true))),
    ),
  );
  expect(await choose(page, { label: 'The paper’s models', name: 'show' })).toBe(true);
  await saved(page, 'Save as SVG: How far out does it push each group?');
  expect(await Promise.all(workers.map((worker) => worker.evaluate(() => self.asked)))).toEqual([
    undefined,
  ]);
});

/** Walks a map's dots by the arrow keys, and clicks where each is drawn. */
async function missedDots(map) {
  const tick = () => new Promise((resolve) => setTimeout(resolve));
  const chart = map.closest('.chart');
  const missed = [];
  const dots = [];
  const total = [...chart.querySelectorAll('[data-mark] > path')].reduce(
    (n, path) => n + path.getAttribute('d').split('M').length - 1,
    0,
  );
  map.focus({ preventScroll: true });
  while (dots.length < total) {
    document.activeElement.dispatchEvent(
      new KeyboardEvent('keydown', { key: dots.length ? 'ArrowRight' : 'Home', bubbles: true }),
    );
    await null;
    await null;
    const { x, y, width } = chart.querySelector('.ring').getBoundingClientRect();
    dots.push({
      x: x + width / 2,
      y: y + width / 2 + scrollY,
      said: chart.querySelector('.tip').textContent.trim(),
    });
  }
  for (const { x, y, said } of dots) {
    scrollTo(0, y - 200);
    const at = { clientX: Math.round(x), clientY: Math.round(y - scrollY) };
    const point = new DOMPoint(x, y - scrollY).matrixTransform(map.getScreenCTM().inverse());
    const painted = [...chart.querySelectorAll('[data-mark] > path')].some(
      (path) => path.isPointInFill(point) || path.isPointInStroke(point),
    );
    document
      .elementFromPoint(at.clientX, at.clientY)
      .dispatchEvent(new MouseEvent('click', { ...at, detail: 1, bubbles: true }));
    await tick();
    const replies = [...document.querySelectorAll('dialog li')].map((one) =>
      one.textContent.toLowerCase().replace(/\s+/g, ' '),
    );
    const words = said.slice(said.indexOf(': ') + 2).split(', ');
    if (!painted || !replies.some((reply) => words.every((word) => reply.includes(word))))
      missed.push(said);
    await new Promise(
      (resolve) => (addEventListener('popstate', resolve, { once: true }), history.back()),
    );
    await tick();
  }
  return { missed, total };
}

test.each(WITH_EXAMPLES)(
  'in %s, the finding, an exchange and the chart come first, and each mark of that chart opens its own answers',
  async (id, { showcases: [{ examples }] }) => {
    const route = EFFORT > 1 ? id : `${id}?show=${examples[0]}`;
    const { page } = await visit(route, { touch: true });
    await analysed(page);
    const first = page.locator('.figure').first();
    for (const size of [PHONE, LAPTOP]) {
      await page.setViewportSize(size);
      await expect
        .poll(() => first.locator('svg').evaluate((svg) => svg.viewBox.baseVal.width > 600))
        .toBe(size === LAPTOP);
      await page.evaluate(() => scrollTo(0, 0));
      const tops = [];
      for (const part of ['h2', '.exchange', 'svg'])
        tops.push((await first.locator(part).boundingBox()).y);
      expect(tops.toSorted((a, b) => a - b)).toEqual(tops);
      expect(tops[2]).toBeLessThan(size.height - (size === PHONE ? 20 : 150));

      if (id === 'association') {
        const { missed, total } = await first.locator('[data-mark]').first().evaluate(missedDots);
        expect([missed, total > 100]).toEqual([[], true]);
        continue;
      }
      const marks = await first.locator('[data-mark]:has(> path)').evaluateAll((all) =>
        all.map((mark) => {
          const { x, y, width, height } = mark.getBoundingClientRect();
          return {
            name: mark.getAttribute('aria-label'),
            x: x + width / 2,
            y: y + height / 2 + scrollY,
          };
        }),
      );
      expect(marks.length).toBeGreaterThanOrEqual(3);
      for (const { name, x, y } of marks) {
        const top = await page.evaluate((to) => (scrollTo(0, to), scrollY), y - 200);
        await (size === PHONE ? page.touchscreen.tap(x, y - top) : page.mouse.click(x, y - top));
        const opened = await page.locator('dialog').evaluate((dialog) => ({
          name: `${dialog.querySelector('h2').textContent}: ${dialog.querySelector('p').textContent}`,
          replies: dialog.querySelectorAll('li i').length > 0,
        }));
        const ofModel =
          /SmolLM|granite|The model|called true/.test(name) && !name.includes(', people:');
        expect(opened).toEqual({ name, replies: ofModel });
        await page.evaluate(() => history.back());
        await page.locator('dialog').waitFor({ state: 'detached' });
      }
      expect(page.url().split('#/')[1]).toBe(route);
    }
  },
);

test('the page’s report is the command’s, even while the visitor takes part, and Present shows the study', async () => {
  const example = 'class-2-smollm3-3b-8-bit';
  const out = path('report.html');
  const file = resolve(`public/examples/impact/${example}.inkblot`);
  expect(inkblot('report', file, '--out', out, '--choices', 'strategy=scoring')).toMatchObject({
    status: 0,
  });

  const { page } = await visit(`impact?show=${example}&strategy=scoring`);
  await analysed(page);
  const figures = await page.locator('.figure').count();
  await press(page, 'Rank the claims yourself');
  await press(page, 'Score my ranking');
  await page.getByRole('heading', { name: /^You put/ }).waitFor();
  const report = String(await saved(page, 'Report (HTML)'));
  expect(report).toBe(readFileSync(out, 'utf8'));
  expect([
    report.match(/<svg /g).length,
    report.includes('Asked by: scoring.'),
    />You\b/.test(report),
  ]).toEqual([figures, true, false]);

  await press(page, 'Present');
  await page.getByText(`1 of ${figures}`).waitFor();
  expect(await page.getByRole('heading').allInnerTexts()).toEqual([
    expect.stringMatching(/^The model puts/),
  ]);
});
