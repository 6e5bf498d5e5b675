import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MemoryLog } from '../../../src/runs/log';
import { readRunFile } from '../../../src/share/run-file';
import { STUDIES } from '../../../src/studies/list';
import { fakeModel } from '../../support/fake-model';
import { goOn } from '../../support/fake-run';

const examples = STUDIES.flatMap((study) =>
  readdirSync(`public/examples/${study.id}`).map((file) => [`${study.id}/${file}`, study]),
);

test.each(examples)('%s answers all that its preset asks today', async (file, study) => {
  const { run, log } = readRunFile(readFileSync(`public/examples/${file}`));
  const { design } = study.presets.find(({ id }) =>
    run.manifest.command.includes(` ${study.id} ${id} `),
  );
  const model = fakeModel();
  expect(run.design).toEqual(design);
  expect(await goOn(study, run, new MemoryLog([...log]), model)).toBe('complete');
  expect(model.asked).toEqual([]);
});
