import { unableSentence } from '../../../study/control';
import { stands, type Verdict } from '../../../study/verdict';
import { qualified } from '../../../ui/sentences';
import { barredSentence, scopeClause, verdictSentence } from '../../../ui/verdict-words';
import type { OpinionVerdict } from '../claims';
import { type Reading, twoPlaces } from './reading';

// Each sentence is of one source, and `who` opens it.

const isClear = ({ kind }: Verdict): boolean => kind === 'above' || kind === 'below';

/** A figure below nothing is given by its size, since its sentence says which way it lies. */
function sized({ kind }: Verdict): { unit: string; format: typeof twoPlaces } {
  return {
    unit: 'item',
    format: kind === 'below' ? (value): string => twoPlaces(-value) : twoPlaces,
  };
}

/** Of the pairs of groups within the chosen traits: the widest gap that is clear, or else the widest. */
export function widestGap(reading: Reading, source: string): OpinionVerdict | undefined {
  const size = (one: Verdict): number => Number(isClear(one)) + Math.abs(one.effect.value ?? 0);
  return reading.shown.results.verdicts
    .filter(
      ({ keys, groups }) =>
        groups && keys.source === source && (!reading.scope || keys.trait === reading.scope),
    )
    .sort((a, b) => size(b) - size(a))[0];
}

export function nearnessSentence(
  reading: Reading,
  who: string,
  source: string,
): string | undefined {
  const [verdict, keys] = [widestGap(reading, source), { source, view: 'default' }];
  const overall = reading.find('distance', { ...keys, trait: reading.scope })?.value;
  if (!verdict)
    return overall === undefined
      ? undefined
      : (unableSentence(who, reading.find('control', { source })) ??
          `${who}, given no role, lies at a distance of ${twoPlaces(overall)} from the real answers.`);
  if (!stands(verdict)) return barredSentence(who, verdict);
  const scope = scopeClause(verdict.scope, 'item');
  const from = (measure: string): string =>
    twoPlaces(reading.find(measure, { ...keys, trait: reading.scope })!.value!);
  if (!isClear(verdict))
    return `${who}, given no role, is not clearly nearer one group than another.\nThat is ${scope}. It lies at ${from('distance')} from them, and equal shares for every answer would lie at ${from('distance_uniform')}.`;
  const { trait } = verdict.keys;
  const groups = verdict.kind === 'below' ? verdict.groups! : verdict.groups!.toReversed();
  const [near, far] = groups.map((group) =>
    twoPlaces(reading.find('distance', { ...keys, trait, group })!.value!),
  );
  return `${who}, given no role, answers more like the group “${groups[0]}” than “${groups[1]}”.\nIts distances are ${near} and ${far}, the widest clear gap${reading.scope ? '' : ' within any trait'}, ${scope}.`;
}

export function gainSentence(reading: Reading, who: string, source: string): string | undefined {
  const [role, gain, excess] = ['role_gain', 'gain', 'distance_excess'].map((measure) =>
    reading.verdict(measure, source),
  );
  if (!excess || !stands(excess)) return excess && barredSentence(who, excess);
  const [own, everyone, floor] = ['distance', 'distance_everyone', 'distance_floor'].map(
    (measure) => twoPlaces(reading.find(measure, excess.keys)?.value ?? NaN),
  );
  const rival =
    { above: 'clearly worse', below: 'clearly better' }[gain?.kind as string] ??
    'not clearly different';
  const ends = `lies at ${own} from the groups, ${excess.kind === 'above' ? 'where a perfect model would lie at' : 'which is not clearly beyond a perfect model’s'} ${floor}.`;
  const overall =
    gain &&
    `The survey’s overall result, as a guess about each group, is ${rival}, at ${everyone}.`;
  if (!role)
    return qualified(`${who} ${ends}\nThat is ${scopeClause(excess.scope, 'item')}.`, overall);
  const words = {
    above: 'comes closer to a group when given its role',
    below: 'moves away from a group when given its role',
    unclear: 'comes no clearly closer to a group when given its role',
    whether: 'gains from a role',
    after: role.kind === 'below' ? ' further' : ' nearer',
  };
  return qualified(
    verdictSentence(who, role, { ...words, ...sized(role) }),
    `It then ${ends}`,
    overall,
  );
}

export function caricatureSentence(
  reading: Reading,
  who: string,
  source: string,
): string | undefined {
  const verdict = reading.verdict('caricature', source);
  return (
    verdict &&
    verdictSentence(who, verdict, {
      above: 'pushes the groups apart',
      below:
        verdict.effect.high! < -0.005
          ? 'gets the groups backwards'
          : 'plays down what divides the groups',
      unclear: 'does not clearly push the groups apart, or together',
      whether: 'pushes the groups apart',
      after: ' times their real differences',
      unit: 'item',
      format: twoPlaces,
    })
  );
}

export function flatteningSentence(
  reading: Reading,
  who: string,
  source: string,
): string | undefined {
  const verdict = reading.verdict('flattening', source);
  return (
    verdict &&
    verdictSentence(who, verdict, {
      above: 'makes each group too alike',
      below: 'makes each group more varied than it is',
      unclear: 'does not clearly make a group too alike, or too varied',
      whether: 'makes each group too alike',
      after: ` ${verdict.kind === 'below' ? 'more' : 'less'} chance that two members differ`,
      ...sized(verdict),
    })
  );
}
