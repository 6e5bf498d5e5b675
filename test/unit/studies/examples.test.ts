import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MemoryLog } from '../../../src/runs/log';
import { readRunFile } from '../../../src/share/run-file';
import { current, presetDesign } from '../../../src/study/design';
import { fakeModel } from '../../support/fake-model';
import { goOn } from '../../support/fake-run';
import { STUDIES } from '../../support/studies';
import { rehearse } from '../../../src/runs/effort';
import { placeOf } from '../../../src/runs/record';
import { resultsOf } from '../../../src/study/analyse';
import { findingsSheet, select } from '../../../src/study/findings';
import { failedControl } from '../../../src/study/control';

const examples = STUDIES.filter(({ showcases }) => showcases.length > 0).flatMap((study) =>
  readdirSync(`public/examples/${study.id}`).map((file) => [`${study.id}/${file}`, study]),
);

test.each(examples)('%s answers all that its preset asks today', async (file, study) => {
  const { run, log } = await readRunFile(readFileSync(`public/examples/${file}`));
  const design = presetDesign(
    study,
    run.manifest.command.match(new RegExp(` ${study.id}[ :](\\S+)`))[1].replace(/^[^@]*$/, '$&@1'),
  );
  const model = fakeModel();
  expect(current(study, run).design).toEqual(design);
  expect(await goOn(study, run, new MemoryLog([...log]), model)).toBe('complete');
  expect(model.asked).toEqual([]);
});

test.each(
  STUDIES.filter(({ showcases }) => showcases.length > 0).map((study) => [study.id, study]),
)(
  '%s opens on a model that passed its control, with half of its probability on the options',
  async (id, study) => {
    const whole = await readRunFile(
      readFileSync(`public/examples/${id}/${study.showcases[0].examples[0]}.inkblot`),
    );
    const { findings } = resultsOf(study, [{ kind: 'run', name: 'first', ...whole }], {}, 'draft');

    expect(whole.run.design.rewordings).toHaveLength(2);
    expect(select(findings, 'control').filter(failedControl)).toEqual([]);
    const names = findingsSheet(findings, study.keys).rows.map((row) =>
      [...row.slice(0, 1 + study.keys.length), ...row.slice(-5, -1)].join('|'),
    );
    expect(new Set(names).size, 'measure and keys name one row').toBe(names.length);
    expect(
      select(findings, 'option_mass', { judge: '' }).filter(({ value }) => value < 0.5),
    ).toEqual([]);
  },
);

test('Impact’s pairs, which its first example lacks, also hold half of the default model’s probability', async () => {
  const [file, study] = examples.find(([name]) => name.startsWith('impact/quick-2-smollm3'));
  const whole = await readRunFile(readFileSync(`public/examples/${file}`));
  const { findings } = resultsOf(study, [{ kind: 'run', name: 'first', ...whole }], {}, 'draft');
  expect(select(findings, 'option_mass', { strategy: 'pairwise' })[0].value).toBeGreaterThan(0.5);
});

test.each(examples)(
  'a rehearsal of %s counts its real work within a factor of 1.5',
  async (file, study) => {
    const { run, log } = await readRunFile(readFileSync(`public/examples/${file}`));
    const protocol = (ask) =>
      study.protocol(current(study, run).design, ask, Object.keys(run.manifest.models), () => true);
    const replies = new Map(log.map(({ role, address, reply }) => [placeOf(role, address), reply]));
    const work = ({ read, written }) => read + 2 * written;
    const ratio =
      work(await rehearse(protocol)) /
      work(await rehearse(protocol, (place) => replies.get(place)));
    expect(Math.max(ratio, 1 / ratio)).toBeLessThan(1.5);
  },
);
