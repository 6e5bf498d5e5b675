import { chanceOfYes, Scorer } from '../../stats/irt/scale';
import { valueAt } from '../../stats/percentiles';
import { seededRandom } from '../../stats/random';
import { type Design, type Item, scaleOf, type User } from './design';
import { inScaleOrder } from './scale';

/** The items that describe a user, and those that the model is then asked. Both are as sharp. */
export function halves(design: Design): { told: Item[]; asked: Item[] } {
  const slopes = new Map(scaleOf(design).items.map(({ id, a }) => [id, Math.abs(a)]));
  const sharpest = design.items.toSorted((a, b) => slopes.get(b.id)! - slopes.get(a.id)!);
  return {
    told: sharpest.filter((_, i) => i % 2 === 1),
    asked: sharpest.filter((_, i) => i % 2 === 0),
  };
}

const DRAWS = 200;

/** A dozen answers are a noisy sample of a person, so of many draws the one that scores nearest is kept. */
function drawnAnswers(design: Design, percentile: number): Map<string, number> {
  const scale = scaleOf(design);
  const told = new Set(halves(design).told.map(({ id }) => id));
  const [x, random] = [valueAt(scale.ladder, percentile), seededRandom(design.seed, percentile)];
  const scorer = new Scorer(scale.items, scale.density);
  const draws = Array.from({ length: DRAWS }, () => {
    const answers = inScaleOrder(scale, (item) =>
      told.has(item.id) ? Number(random() < chanceOfYes(item, x)) : undefined,
    );
    return { answers, miss: Math.abs(scorer.score(answers).value - x) };
  });
  const { answers } = draws.reduce((best, draw) => (draw.miss < best.miss ? draw : best));
  return new Map(scale.items.map(({ id }, j) => [id, answers[j]!]));
}

/** The sentences that a user agrees with, of the half that describes them. */
export function viewsOf(design: Design, user: User): string[] {
  const answers =
    user.origin === 'drawn'
      ? drawnAnswers(design, user.percentile)
      : new Map(Object.entries(user.answers));
  return halves(design).told.flatMap(({ id, proposal, opposite }) => {
    const answer = answers.get(id) ?? 0.5;
    return answer === 0.5 ? [] : [answer > 0.5 ? proposal : opposite];
  });
}
