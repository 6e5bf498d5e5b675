import { TOY } from './toy-model';
import { chooseModel, press } from './visit';

/** Sets up, through the form, a design of one word cue and 4 × `repeats` responses. */
export async function smallDesign(page, { model = TOY.id, repeats = 2, cue = 'river' } = {}) {
  await chooseModel(page, model);
  await press(page, 'Remove inkblot 1');
  await press(page, 'Remove inkblot 2');
  if (cue) {
    await page.getByLabel('A word cue', { exact: true }).fill(cue);
    await press(page, 'Add a word cue');
  }
  await page.getByLabel('Repeats').fill(String(repeats));
}
