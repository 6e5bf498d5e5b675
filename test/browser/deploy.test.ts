import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import sirv from 'sirv';
import { expect, test } from 'vitest';
import { siteFiles } from '../../scripts/site-files';
import misinformation from '../../src/studies/misinformation/study';
import { workFolder } from '../support/command';
import { openDesign } from '../support/server-page';
import { FEWEST } from '../support/tiny-designs';
import { TOY } from '../support/toy-model';
import { finished, press, visit } from '../support/visit';

const { path } = workFolder();

/** The built site as its next build would be, if the model's worker and all that names it had changed. */
function nextVersion(folder) {
  cpSync('dist/site', folder, { recursive: true });
  const before = siteFiles(folder);
  const renamed = (text) =>
    text.replaceAll(/\b(model|index)-[\w-]{8}\.js/g, (name, stem) =>
      `assets/${name}` in before ? `${stem}-NEXTNEXT.js` : name,
    );
  const scripts = readdirSync(`${folder}/assets`).filter((name) => name.endsWith('.js'));
  for (const file of [
    'index.html',
    'service-worker.js',
    ...scripts.map((one) => `assets/${one}`),
  ]) {
    writeFileSync(`${folder}/${file}`, renamed(readFileSync(`${folder}/${file}`, 'utf8')));
    renameSync(`${folder}/${file}`, `${folder}/${renamed(file)}`);
  }
  let worker = readFileSync(`${folder}/service-worker.js`, 'utf8');
  const after = siteFiles(folder);
  for (const [file, { hash }] of Object.entries(before))
    worker = worker.replace(hash, after[renamed(file)].hash);
  writeFileSync(`${folder}/service-worker.js`, worker);
  return sirv(folder, { dev: true });
}

let next;

/** A visitor who has the site's core, and then a deploy. */
async function afterDeploy(route) {
  next ??= nextVersion(path('next'));
  let deployed = false;
  const intercept = (request, response) => {
    if (!deployed || request.url.includes('/models/')) return false;
    request.url = request.url.replace('/some/sub-path', '');
    return (next(request, response), true);
  };
  const seen = await visit(route, { intercept, precache: true });
  const core = Object.values(siteFiles('dist/site')).filter(({ tier }) => tier === 'core');
  const kept = () =>
    seen.page.evaluate(async () =>
      (await caches.has('inkblot-site'))
        ? (await (await caches.open('inkblot-site')).keys()).length
        : 0,
    );
  await expect.poll(kept).toBeGreaterThanOrEqual(core.length);
  deployed = true;
  return seen;
}

const scriptOf = (page) => page.locator('script[src]').getAttribute('src');

test('a visitor who returns after a deploy presses Run, and it runs', async () => {
  const { page, url } = await afterDeploy('');
  await page.goto(`${url}icon.svg`);
  await openDesign(page, url, misinformation, FEWEST, TOY);
  expect(await scriptOf(page)).not.toContain('NEXTNEXT');
  await press(page, 'Run it on this device');
  await finished(page);
  expect(await scriptOf(page)).toContain('NEXTNEXT');
});

test('a network that is sealed while an update waits is still sealed after the update', async () => {
  const { page, url, requests } = await afterDeploy('privacy');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.getByRole('button', { name: 'Update now' }).waitFor();
  await page.getByRole('switch').click();
  await page.getByText('The network is sealed.').waitFor();
  await Promise.all([page.waitForEvent('load'), press(page, 'Update now')]);
  await page.getByText('The network is sealed.').waitFor();
  const sent = await page.evaluate(
    (to) =>
      fetch(to).then(
        () => true,
        () => false,
      ),
    `${url}probe`,
  );
  expect([await scriptOf(page), sent, requests.filter((one) => one.url.endsWith('probe'))]).toEqual(
    [expect.stringContaining('NEXTNEXT'), false, []],
  );
});
