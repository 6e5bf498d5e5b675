import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readRunFile, writeRunFile } from '../../../src/share/run-file';
import association from '../../../src/studies/association/study';
import { fakeRun } from '../../support/fake-run';
import { pastTheLimit } from '../../support/links';
import { EFFORT } from '../../support/rounds';

const { run, log } = await fakeRun(association, { ...association.presets[0].design, repeats: 2 });
const pictures = { 'upload-1': { width: 2, height: 1, rgb: Uint8Array.of(10, 10, 32, 4, 5, 6) } };
const file = await writeRunFile({ run, log, pictures });
const withFile = (name, text) => zipSync({ ...unzipSync(file), [name]: strToU8(text) });

test('a run comes back from its file as it was', async () => {
  expect(await readRunFile(file)).toEqual({ run, log, pictures });
});

test('a log is read the same wherever its pieces end, and holds a repeated prompt once', async () => {
  const [first] = log.filter(({ address }) => address.step === 'respond');
  const prompt = { messages: [{ role: 'user', text: '日本語🙂'.repeat(3001) }] };
  const long = Array.from({ length: 30 }, (_, repeat) => ({
    ...first,
    address: { ...first.address, repeat },
    question: { ...first.question, prompt: structuredClone(prompt), seed: repeat },
  }));
  const read = await readRunFile(await writeRunFile({ run, log: long, pictures: {} }));
  expect(read.log).toEqual(long);
  expect(new Set(read.log.map(({ question }) => question.prompt)).size).toBe(1);
});

test.runIf(EFFORT > 1)(
  'a log longer than a string may be, and than 1 GB, is saved and read',
  async () => {
    const question = { kind: 'embed', text: 'word '.repeat(2 ** 16) };
    const long = Array.from({ length: 3400 }, (_, repeat) => ({
      ...log.find((entry) => entry.question.kind === 'embed'),
      address: { step: 'embed', cell: {}, repeat },
      question,
    }));
    const read = await readRunFile(await writeRunFile({ run, log: long, pictures: {} }));
    expect([read.log.length, read.log.at(-1)]).toEqual([3400, long.at(-1)]);
  },
);

test.each([
  ['cut short', file.subarray(0, 900), 'cannot be unzipped'],
  ['another zip', zipSync({ 'a.txt': strToU8('a') }), 'not a run file'],
  [
    'from a newer version',
    withFile('run.json', '{"format":"inkblot-run","version":2}'),
    'newer Inkblot',
  ],
  [
    'with a broken line',
    withFile('log.jsonl', `${JSON.stringify(log[0])}\n{"key":`),
    'line 2 of log.jsonl',
  ],
  [
    'with a question twice',
    withFile('log.jsonl', `${JSON.stringify(log[0])}\n`.repeat(2)),
    'repeats',
  ],
  [
    'with one digit changed',
    Buffer.from(
      Buffer.from(zipSync(unzipSync(file), { level: 0 }))
        .toString('latin1')
        .replace('"leftOver":0.1', '"leftOver":0.2'),
      'latin1',
    ),
    'fails its checksum',
  ],
  ['that unpacks past the limit', pastTheLimit(file), 'limit of 1 GB'],
  ['with half a picture', withFile('pictures/a.ppm', 'P6\n2 2\n255\nabc'), 'not a whole picture'],
])('a file %s is refused with the cause', async (_, bytes, cause) => {
  await expect(readRunFile(bytes)).rejects.toThrow(cause);
});

test('a question whose prompt has no message is refused', async () => {
  const entry = log.find(({ question }) => question.prompt);
  const empty = { ...entry, question: { ...entry.question, prompt: { messages: [] } } };
  await expect(readRunFile(withFile('log.jsonl', JSON.stringify(empty)))).rejects.toThrow(
    /damaged.*messages/,
  );
});
