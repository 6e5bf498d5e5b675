import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RunFiles } from '../../../src/hosts/browser/run-files';
import { changeClassroom } from '../../../src/hosts/browser/storage/classrooms';
import { database } from '../../../src/hosts/browser/storage/database';
import { newDataset, storeDataset } from '../../../src/hosts/browser/storage/datasets';
import {
  bringBack,
  erase,
  eraseExpired,
  moveToDeleted,
} from '../../../src/hosts/browser/storage/deleted';
import {
  addDesign,
  adoptDrafts,
  newDesign,
  reviseDesign,
} from '../../../src/hosts/browser/storage/designs';
import { lockedPlans, setPlan } from '../../../src/hosts/browser/storage/plans';
import {
  addRun,
  loadWholeRun,
  rewriteRun,
  updateRun,
} from '../../../src/hosts/browser/storage/runs';
import { storedEntries, storedReplies } from '../../../src/hosts/browser/storage/stored-log';
import { writtenIn } from '../../../src/people/classroom/classroom';
import { markOf } from '../../../src/people/classroom/hiding';
import { partOf } from '../../../src/runs/parts';
import { writeRunFile } from '../../../src/share/run-file';
import association from '../../../src/studies/association/study';
import { fakeRun } from '../../support/fake-run';
import { emptied, stored } from '../../support/stored';

const stimuli = [{ kind: 'upload', id: 'upload-1-abc', name: 'mine' }];
const design = { ...association.presets[0].design, stimuli, repeats: 2 };
const { run, log } = await fakeRun(association, design);
const pictures = { 'upload-1-abc': { width: 1, height: 1, rgb: Uint8Array.of(1, 2, 3) } };
const finished = { run, log, pictures };
const begun = { run: { ...run, complete: false }, log: log.slice(0, 3), pictures };

const files = new RunFiles();
const open = async (whole) => (await files.open(new Blob([await writeRunFile(whole)]))).id;
const names = async (table) => (await table.toArray()).map(({ name }) => name).sort();
const released = () => new Blob([readFileSync('test/fixtures/releases/e00aa5e/backup.zip')]);

beforeEach(emptied);
afterEach(() => vi.unstubAllGlobals());
afterAll(() => database.delete({ disableAutoOpen: false }));

async function oneOfEach() {
  const dataset = newDataset({ study: 'association', name: 'People', rows: 1 });
  await storeDataset({ dataset, table: Uint8Array.of(1) });
  return {
    run: await addRun(finished),
    design: (await addDesign(newDesign(design))).id,
    dataset: dataset.id,
  };
}

test('whatever is deleted comes back whole, and deleting or undoing twice does no more than once', async () => {
  const ids = Object.entries(await oneOfEach());
  const before = await stored();
  for (const [kind, id] of ids) await Promise.all([1, 2].map(() => moveToDeleted(kind, id)));
  expect([await stored(), await storedReplies()]).toMatchObject([
    { runs: [], designs: [], datasets: [] },
    0,
  ]);
  for (const [, id] of ids) await Promise.all([bringBack(id), bringBack(id), erase(id)]);
  expect(await stored()).toEqual(before);
});

test('what is deleted is left out of a backup, and is erased without a trace after 30 days and no sooner', async () => {
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  const ids = Object.entries(await oneOfEach());
  for (const [kind, id] of ids) await moveToDeleted(kind, id, daysAgo(29.9));
  expect(await files.restore(await files.backup())).toEqual({ added: 0, advanced: 0, present: 0 });
  await eraseExpired();
  expect(await database.deleted.count()).toBe(3);
  await database.deleted.toCollection().modify({ when: daysAgo(30.1) });
  await eraseExpired();
  expect(Object.values(await stored()).flat()).toEqual([]);
});

test('the picture of an erased run stays while a design shows it, even a deleted one', async () => {
  const ids = await oneOfEach();
  await moveToDeleted('run', ids.run);
  await moveToDeleted('design', ids.design);
  await erase(ids.run);
  expect(await database.pictures.count()).toBe(1);
  await erase(ids.design);
  expect(await database.pictures.count()).toBe(0);
});

test('a word that is hidden leaves a deleted run too, which stays deleted', async () => {
  const id = await addRun(finished);
  await moveToDeleted('run', id, run.created);
  await rewriteRun(id, { ...design, seed: 9 }, (entry) => entry.key === log[0].key);
  expect(await stored()).toMatchObject({
    runs: [],
    deleted: [{ when: run.created, record: { design: { seed: 9 } } }],
  });
  expect(await storedEntries(id)).toEqual(log.filter(({ key }) => key !== log[0].key));
});

test('no two runs of a study have one name, whether they are added, renamed or brought back', async () => {
  const ids = await Promise.all([1, 2, 3].map(() => addRun(finished)));
  expect(await names(database.runs)).toEqual([
    'fake (full precision)',
    'fake (full precision) (2)',
    'fake (full precision) (3)',
  ]);
  await updateRun(ids[0], { name: 'A' });
  await moveToDeleted('run', ids[0]);
  for (const id of ids.slice(1)) await updateRun(id, { name: 'A' });
  await bringBack(ids[0]);
  expect(await names(database.runs)).toEqual(['A', 'A (2)', 'A (3)']);
});

test('a run file that is opened twice is one run, as far on as the further file, under the name that it has here', async () => {
  const id = await open(begun);
  await updateRun(id, { name: 'Mine' });
  expect(await Promise.all([open(finished), open(finished), open(begun)])).toEqual([id, id, id]);
  expect(await loadWholeRun(id)).toMatchObject({ run: { complete: true, name: 'Mine' }, log });
  await moveToDeleted('run', id);
  expect([await open(finished), await names(database.runs)]).toEqual([id, ['Mine']]);
});

const otherwise = (entry) =>
  'text' in entry.reply ? { ...entry, reply: { ...entry.reply, text: 'else' } } : entry;

test.each([
  ['another reply', { log: log.map(otherwise) }],
  ['another coding', { run: { ...run, codings: { place: 'b' } } }],
  ['another beginning', { run: { ...run, created: '2020-01-01T00:00:00.000Z' } }],
])('a copy with %s is kept beside the one that is here', async (_, change) => {
  const ours = { ...finished, run: { ...run, codings: { place: 'a' } } };
  const [id, other] = [await open(ours), await open({ ...ours, ...change })];
  expect(other).not.toBe(id);
  expect(await loadWholeRun(id)).toMatchObject({ run: { codings: { place: 'a' } }, log });
  expect((await loadWholeRun(other)).log).toEqual(change.log ?? log);
});

test('parts that are merged twice make one run', async () => {
  const halves = [log.slice(0, 4), log.slice(4)];
  const ids = await Promise.all(
    halves.map((half, i) => addRun({ run: partOf(run, i + 1, 2), log: half, pictures })),
  );
  const [once, twice] = await Promise.all([files.merge(ids), files.merge(ids)]);
  expect([twice, await files.merge(ids), await database.runs.count()]).toEqual([once, once, 3]);
});

test('a backup restores every design, even a half-written one, beside those that are here, and only once', async () => {
  const seeds = async () =>
    (await database.designs.toArray()).map((own) => [own.name, own.design.seed]).sort();
  const first = await addDesign(newDesign({ ...design, seed: 2 }, 'Pilot'));
  await addDesign(newDesign({ ...design, seed: 3, stimuli: [] }, 'Half written'));
  const backup = await files.backup();
  await emptied();
  await addDesign({ ...first, design: { ...design, seed: 4 } });
  expect(await files.restore(backup)).toEqual({ added: 2, advanced: 0, present: 0 });
  expect(await files.restore(backup)).toEqual({ added: 0, advanced: 0, present: 2 });
  expect(await seeds()).toEqual([
    ['Half written', 3],
    ['Pilot (2)', 2],
    ['Pilot', 4],
  ]);
});

test('a backup restores the plans that wait for a run, and replaces none that is here', async () => {
  await Promise.all([setPlan('a', 'First'), setPlan('b', 'Second')]);
  const backup = await files.backup();
  await emptied();
  await setPlan('b', 'Locked since');
  expect(await files.restore(backup)).toEqual({ added: 1, advanced: 0, present: 1 });
  expect((await lockedPlans()).map(({ text }) => text)).toEqual(['First', 'Locked since']);
});

test.each([
  ['the backup', finished, begun, { advanced: 1 }],
  ['this browser', begun, finished, { present: 1 }],
])('of two copies of a run the further is kept when %s has it', async (_, saved, here, outcome) => {
  await addRun(saved, 'one');
  const backup = await files.backup();
  await emptied();
  await addRun(here, 'one');
  expect(await files.restore(backup)).toMatchObject({ added: 0, ...outcome });
  expect(await loadWholeRun('one')).toMatchObject({ run: { complete: true }, log });
});

test('a backup gives a class its missing hand-ins, and never brings back a word that was hidden since', async () => {
  await files.restore(released());
  const isClass = ({ study, classroom }) => study === 'association' && classroom;
  const { id, classroom } = await database.datasets.filter(isClass).first();
  const word = writtenIn(classroom.handIns[0])[0];
  await changeClassroom(id, (await association.people()).questionnaire, ({ handIns }) => ({
    handIns: handIns.slice(10),
    hidden: [markOf(classroom, word)],
  }));
  expect(await files.restore(released())).toMatchObject({ added: 0, advanced: 1 });
  const { handIns } = (await database.datasets.get(id)).classroom;
  expect(handIns.map(({ seed }) => seed)).toEqual(classroom.handIns.map(({ seed }) => seed));
  expect(handIns.flatMap(writtenIn)).not.toContain(word);
});

test('a backup does not bring a hidden word back in a run that was made on the class', async () => {
  const saying = (word) => ({
    ...design,
    people: {
      source: 'Your class',
      responses: [
        {
          respondent: '1',
          image: 'mine',
          order: 'first',
          words: [word, 'bat', 'calm'],
          groups: [],
        },
      ],
      judged: false,
      predicted: 0,
      prompt: 'What do they see?',
    },
  });
  const id = await addRun({ ...finished, run: { ...run, design: saying('rude') } });
  const backup = await files.backup();
  await rewriteRun(id, saying(''), () => true);
  expect(await files.restore(backup)).toEqual({ added: 0, advanced: 0, present: 1 });
  expect(JSON.stringify(await stored())).not.toContain('rude');
});

test('two tabs that change one design each keep their version', async () => {
  const seen = await addDesign(newDesign(design, 'Pilot'));
  const ours = await reviseDesign(seen, { ...design, seed: 2 });
  await reviseDesign(seen, { ...design, seed: 3 });
  await reviseDesign(ours, { ...design, seed: 4 });
  expect(
    (await database.designs.toArray()).map((own) => [own.name, own.design.seed]).sort(),
  ).toEqual([
    ['Pilot (2)', 3],
    ['Pilot', 4],
  ]);
});

test('the designs that the first release kept in localStorage join the list once, though two tabs open together', async () => {
  const storage = { 'inkblot:design:association': JSON.stringify(design), 'inkblot:rates': '{}' };
  Object.defineProperty(storage, 'removeItem', { value: (key) => delete storage[key] });
  vi.stubGlobal('localStorage', storage);
  await Promise.all([adoptDrafts(), adoptDrafts()]);
  expect(await database.designs.toArray()).toMatchObject([{ name: 'Your own', design }]);
  expect(Object.keys(storage)).toEqual(['inkblot:rates']);
});
