import { expect, test } from 'vitest';
import { report } from '../../../src/index';
import { fakeRun } from '../../support/fake-run';
import { findStudy, STUDIES } from '../../support/studies';
import { FEWEST, tinyDesign } from '../../support/tiny-designs';

test.each([
  ...STUDIES.map((study) => [study.id, study, tinyDesign(study)]),
  ['misinformation with no parties', findStudy('misinformation'), FEWEST],
])(
  'in %s, the figures of a run that is under way name no missing value',
  async (_, study, design) => {
    const { run, log } = await fakeRun(study, design);
    for (const answered of [0, 1, 8, 17, log.length >> 1, log.length]) {
      const begun = { run: { ...run, complete: false }, log: log.slice(0, answered), pictures: {} };
      const html = (await report(study, [begun])).replace(/base64,[^)"]*/g, '');
      expect(
        html.match(/.{0,80}(undefined|NaN|Infinity|\[object).{0,40}/g),
        `${answered} answers`,
      ).toBeNull();
    }
  },
);
