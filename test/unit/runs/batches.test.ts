import { expect, test } from 'vitest';
import { ModelFailure } from '../../../src/models/failure';
import { runProtocol } from '../../../src/runs/run-protocol';
import { MemoryLog } from '../../../src/runs/log';
import { STUDIES } from '../../support/studies';
import { fakeModel } from '../../support/fake-model';
import { FAKE } from '../../support/fake-run';

async function asked(study, width, trouble = () => undefined) {
  const [fake, log, batches] = [fakeModel(), new MemoryLog(), []];
  const answer = async (questions) => (
    trouble(batches.push(questions.length)),
    fake.answer(questions)
  );
  const design = study.quickWithoutSight ?? study.presets[0].design;
  await runProtocol({
    protocol: (ask) => study.protocol(design, ask, ['subject', 'embedder'], () => true),
    cast: { subject: FAKE, embedder: FAKE },
    log,
    models: async () => ({ ...fake, width, answer }),
  });
  const entries = (await log.entries()).map(({ key, address, reply }) =>
    JSON.stringify([key, address, reply]),
  );
  return { entries: entries.sort(), batches: batches.length };
}

test.each(STUDIES)('$id gives a wide model the same questions in fewer batches', async (study) => {
  const [narrow, wide] = [await asked(study), await asked(study, 128)];
  expect(wide.entries).toEqual(narrow.entries);
  expect(wide.batches).toBeLessThan(narrow.batches);
});

test('a batch on which the GPU ran out of memory is asked again', async () => {
  const trouble = (batch) => {
    if (batch === 2) throw new ModelFailure('gpu-memory', 'Full.');
  };
  expect((await asked(STUDIES[0], 128, trouble)).entries).toEqual(
    (await asked(STUDIES[0], 128)).entries,
  );
});
