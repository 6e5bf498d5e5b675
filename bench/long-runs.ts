import { execFileSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import { findEntry, identityOf } from '../src/models/catalogue';
import { newRun } from '../src/runs/conduct';
import { writeRunFile } from '../src/share/run-file';
import { misinformation } from '../src/studies/misinformation/study';
import { inBrowser, MODEL, press } from './browser';

/** In MB, of the process that holds the page and its workers. */
function memory(): number {
  const all = execFileSync('ps', ['-eo', 'rss,args'], { encoding: 'utf8' }).split('\n');
  return (
    Math.max(
      ...all
        .filter((line) => /--type=renderer/.test(line) && /inkblot-/.test(line))
        .map((line) => parseInt(line)),
    ) / 1000
  );
}

/** A whole run through the page, stored and charted as it goes. Its prompts are short, to keep it to minutes. */
async function timeRun(
  page: Page,
  url: string,
  questions: number,
): Promise<{ seconds: number; megabytes: number[] }> {
  const { design } = misinformation.presets[0]!;
  const statements = Array.from({ length: questions / 2 }, (_, i) => ({
    ...design.statements[i % 8]!,
    id: `s${i}`,
    text: `${i}`,
  }));
  const prompts = { ...design.prompts, statement: '{statement}', question: '{a} {b}', start: '' };
  const long = {
    ...design,
    statements,
    sample: statements.length,
    conditions: ['statement'],
    prompts,
  };
  const run = {
    ...newRun(misinformation, long, identityOf(findEntry(MODEL)!), ''),
    name: `${questions} questions`,
  };
  await page.goto(`${url}#/runs`);
  const buffer = Buffer.from(writeRunFile({ run, log: [], pictures: {} }));
  await page
    .getByLabel('Open a run file')
    .setInputFiles({ name: 'run.inkblot', mimeType: 'application/zip', buffer });
  await page.getByRole('link', { name: run.name, exact: true }).waitFor();
  const started = performance.now();
  await press(page, 'Resume');
  const megabytes: number[] = [];
  const watch = setInterval(() => megabytes.push(memory()), 2000);
  const ending = page
    .getByLabel('The run on this device')
    .filter({ hasText: run.name })
    .getByText(/^(Finished|Stopped)/);
  await ending.waitFor().finally(() => clearInterval(watch));
  if (!(await ending.innerText()).startsWith('Finished'))
    throw new Error(await page.getByRole('alert').innerText());
  return { seconds: (performance.now() - started) / 1000, megabytes };
}

export function longRuns(): Promise<void> {
  return inBrowser(async (page, url) => {
    await timeRun(page, url, 10);
    const [usual, long] = [await timeRun(page, url, 1000), await timeRun(page, url, 10_000)];
    const ratio = (long.seconds / usual.seconds).toFixed(1);
    console.log(
      `1,000 questions ${usual.seconds.toFixed(0)} s, 10,000 questions ${long.seconds.toFixed(0)} s: ${ratio}× (target: 12)`,
    );
    const quarter = Math.ceil(long.megabytes.length / 4);
    const least = [0, 1, 2, 3].map((i) =>
      Math.min(...long.megabytes.slice(i * quarter, (i + 1) * quarter)).toFixed(0),
    );
    console.log(
      `  memory of the page and its workers, the least in each quarter of the long run: ${least.join(', ')} MB`,
    );
  });
}
