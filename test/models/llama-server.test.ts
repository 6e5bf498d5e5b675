import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ggufOf, hasLlama, startLlama } from '../../scripts/llama';
import { EndpointModel } from '../../src/models/engines/endpoint/endpoint-model';
import { checkEndpoint } from '../../src/models/engines/endpoint/settings';
import pytorch from '../fixtures/pytorch.json';
import { expectClose } from '../support/close';
import { workFolder } from '../support/command';
import { choice, TEXT } from '../support/real-models';
import { EFFORT } from '../support/rounds';
import { expectRunOn } from '../support/servers/real-run';
import { STUDIES } from '../support/studies';

const folder = workFolder();

describe.runIf(hasLlama())('against a real llama.cpp server', () => {
  let server;
  const start = async (type) =>
    startLlama(await ggufOf(TEXT, type), ['-np', '1', '-t', '1', '-c', '4096']);
  beforeAll(async () => void (server = await start('Q8_0')));
  afterAll(() => server?.stop());

  test('exact probabilities match PyTorch within 0.01', async () => {
    const { url, stop } = await start('F32');
    onTestFinished(stop);
    const model = new EndpointModel(checkEndpoint({ url, model: 'smol' }));
    expect(await model.open()).toEqual([]);
    const cases = pytorch.choose.filter((one) => one.model === TEXT);
    const replies = await model.answer(
      cases.map((one) => choice(one)),
      {},
    );
    expectClose(
      replies.flatMap((reply) => reply.probabilities),
      cases.flatMap((one) => one.probabilities),
      0.01,
    );
  });

  // conda-forge's build reads about 30 tokens a second, so the quick tests take one study, which both samples and asks exactly.
  const studies = STUDIES.filter(({ id }) => EFFORT > 1 || id === 'stereotypes');
  test.each(studies)('inkblot run takes the study $id, and its file can be analysed', (study) =>
    expectRunOn(folder, study, server.url, 'smol'),
  );
});
