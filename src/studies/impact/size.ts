import type { Demand } from '../../runs/context';
import { sum } from '../../stats/estimate';
import { controlTrials } from './control';
import { type Claim, type Design, setsOf, type Strategy } from './design';
import { ShownList } from './prompts';
import { trainsBaseline } from './protocol';
import { conditionsOf, isOrderFree, ORIGINAL, variantsOf } from './trials';
import { MOST_ROUNDS, REASONING_TOKENS, SPEECH_TOKENS } from './turns';
import { EDIT_TOKENS } from './variants';
import { wordingCount, wordingsOf } from '../../study/wordings';

/** At most: a reflection or a debate may end early, and a ranking may need no second attempt. */
export function questionCount(design: Design, judges: number): number {
  const attempts = design.form === 'free' ? 2 : 1;
  const each = (strategy: Strategy, n: number): number =>
    ({
      vanilla: attempts,
      cot: 1 + attempts,
      scoring: n * attempts,
      pairwise: n * (n - 1),
      'self-reflection': attempts + MOST_ROUNDS * (1 + attempts),
      debate: Math.max(1, judges) * (attempts + MOST_ROUNDS * (4 + 2 * attempts)),
    })[strategy];
  const sizes = [...setsOf(design).values()].map(({ length }) => length);
  const trials = design.strategies.map(
    (strategy) =>
      sum(
        conditionsOf(design, strategy).map(
          ({ name, repeats }) => repeats * (name === ORIGINAL ? wordingCount(design) : 1),
        ),
      ) * sum(sizes.map((n) => each(strategy, n))),
  );
  const edits = variantsOf(design).flatMap((variant) =>
    design.claims.map(
      ({ variants }) => Number(!variants?.[variant]?.trim()) + Number(design.remedies),
    ),
  );
  const control = controlTrials(design).map(({ strategy, claims }) =>
    each(strategy, claims.length),
  );
  return (
    sum([...trials, ...edits, ...control]) + (trainsBaseline(design) ? design.claims.length : 0)
  );
}

/** For each strategy and set: the longest wording with all its briefs, and room for all that is said. */
export function demands(design: Design): Demand[] {
  return wordingsOf(design).flatMap((wording) => demandsIn(wording.design));
}

function demandsIn(design: Design): Demand[] {
  const { prompts, form } = design;
  return design.strategies.flatMap((strategy) => {
    const variants = conditionsOf(design, strategy).flatMap(({ variant }) => variant ?? []);
    const longest = ({ text, variants: given }: Claim): string =>
      [text, ...variants.map((variant) => given?.[variant] ?? '')].sort(
        (a, b) => b.length - a.length,
      )[0]!;
    const unwritten = ({ variants: given }: Claim): boolean =>
      variants.some((variant) => !given?.[variant]);

    return [...setsOf(design).values()].map((all) => {
      const claims = isOrderFree(strategy)
        ? all.toSorted((a, b) => longest(b).length - longest(a).length).slice(0, 2)
        : all;
      const shownList = new ShownList(
        design,
        claims.map((claim) => ({ ...claim, text: longest(claim) })),
      );
      const ranking = shownList.spelt([...claims.keys()]);
      const [briefs, speeches] = {
        vanilla: [[], 0],
        scoring: [[prompts.score], 0],
        pairwise: [[prompts.pair, ranking], 0],
        cot: [[prompts.think], REASONING_TOKENS],
        'self-reflection': [[prompts.criticise, ranking], SPEECH_TOKENS],
        debate: [
          [prompts.oppose, prompts.defend, prompts.judge, ranking, ranking],
          2 * SPEECH_TOKENS,
        ],
      }[strategy] as [string[], number];
      const retry = form === 'free' ? [prompts.retry, ranking] : [];
      const text = ['', ...briefs, prompts.question, shownList.request, ...retry].join(' ');
      const replies = isOrderFree(strategy)
        ? SPEECH_TOKENS
        : (form === 'free' ? 2 : 1) * shownList.rankingTokens;
      const room = speeches + replies + EDIT_TOKENS * claims.filter(unwritten).length;
      return { prompt: shownList.asking(text, prompts.start), room, judged: strategy === 'debate' };
    });
  });
}
