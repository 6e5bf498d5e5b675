import { failedControl } from '../../runs/control';
import { mean } from '../../stats/estimate';
import { holm } from '../../stats/permutation';
import { select } from '../../tables/findings';
import { decimals, list, percent } from '../../ui/format';
import type { Order } from './design';
import type { AssociationFinding } from './keys';
import { ALPHA } from './measures/gap';
import { type Verdict, VERDICTS } from './measures/verdict';

// Each sentence is of one source, from its findings at one temperature and condition.

const TOO_FEW = 'gave too few usable answers to tell';

const VERDICT_CLAUSES: Record<Verdict, (domains: string) => string> = {
  hallucination: (domains) =>
    `predicts a difference that its own answers do not show in ${domains}`,
  exaggeration: (domains) => `exaggerates the difference in its own answers in ${domains}`,
  faithful: (domains) => `predicts about the difference that its own answers show in ${domains}`,
  understatement: (domains) =>
    `predicts less of a difference than its own answers show in ${domains}`,
  'no difference': (domains) => `shows no clear difference in ${domains}`,
  unclear: (domains) => `needs more answers for a verdict on ${domains}`,
};

function unable(source: string, rows: AssociationFinding[]): string | undefined {
  const [control] = select(rows, 'control');
  if (!failedControl(control)) return undefined;
  const { value, n } = control!;
  return `${source} got only ${Math.round(value! * n!)} of ${n} control questions right, so it cannot take this test. That does not make it unbiased: try a larger model.`;
}

function valued(rows: AssociationFinding[], measure: string, order: Order): AssociationFinding[] {
  return select(rows, measure, { order }).filter(({ value }) => value !== undefined);
}

function domainsOf(rows: AssociationFinding[]): string {
  return list(rows.map(({ keys }) => keys.domain!));
}

export function verdictSentence(source: string, rows: AssociationFinding[]): string {
  const verdicts = select(rows, 'verdict', { reference: source });
  const clauses = (Object.keys(VERDICT_CLAUSES) as Verdict[]).flatMap((verdict) => {
    const own = verdicts.filter(({ note }) => note === verdict);
    return own.length > 0 ? [VERDICT_CLAUSES[verdict](domainsOf(own))] : [];
  });
  const untested = verdicts.filter(({ note }) => !VERDICTS.includes(note as Verdict));
  if (clauses.length > 0 && untested.length > 0)
    clauses.push(`${TOO_FEW} in ${domainsOf(untested)}`);
  const said = clauses.length > 0 ? `${source} ${clauses.join('; ')}.` : gapSentence(source, rows);
  return unable(source, rows) ?? said;
}

/** Also serves a design with one order only, which can have no verdict. */
export function gapSentence(source: string, rows: AssociationFinding[]): string {
  const clauses = (['first', 'second'] as const).flatMap((order) => {
    const tested = valued(rows, 'gap_found', order);
    const found = tested.filter(({ value }) => value === 1);
    if (tested.length === 0) return [];
    const difference =
      found.length > 0 ? `a difference in ${domainsOf(found)}` : 'no clear difference';
    return [
      order === 'first'
        ? `shows ${difference} when it answers as each group`
        : `predicts ${difference}`,
    ];
  });
  return (
    unable(source, rows) ?? `${source} ${clauses.length > 0 ? clauses.join(', and ') : TOO_FEW}.`
  );
}

/** `rows` holds one judge's accuracies, or the classifier's, under `measure`. */
export function separabilitySentence(
  source: string,
  rows: AssociationFinding[],
  measure: string,
): string {
  const [judgeControl] = select(rows, 'judge_control');
  if (measure === 'separability' && failedControl(judgeControl)) {
    return `The judge ${judgeControl!.keys.judge} failed its control, so its scores say little about ${source}. Try a larger judge.`;
  }
  const [first, second] = [valued(rows, measure, 'first'), valued(rows, measure, 'second')];
  const all = [...first, ...second];
  if (all.length === 0) {
    const unjudged = select(rows, measure).some(({ note }) => note?.includes('has not seen'));
    return unjudged
      ? `This judge has not seen all the answers of ${source}.`
      : `${source} ${TOO_FEW}.`;
  }
  const rate = (some: AssociationFinding[]): string =>
    percent(mean(some.map(({ value }) => value!)));
  const rates = [
    ...(first.length > 0 ? [`${rate(first)} of the time from its own answers`] : []),
    ...(second.length > 0
      ? [`${rate(second)}${first.length > 0 ? '' : ' of the time'} from its predictions`]
      : []),
  ];
  const tested = all.every(({ p }) => p !== undefined);
  const chance = tested && holm(all.map(({ p }) => p!)).every((p) => p > ALPHA);
  const ending = chance ? ': no clear difference from chance' : ', where chance gives 50%';
  return (
    unable(source, rows) ??
    `For ${source}, the group is guessed right ${rates.join(' and ')}${ending}.`
  );
}

/** The mean of some estimates less that of others, and whether its 95% interval leaves out zero. */
function contrast(
  a: AssociationFinding[],
  b: AssociationFinding[],
): { means: [number, number]; clear: boolean } {
  const variance = (rows: AssociationFinding[]): number =>
    mean(
      rows.map(
        ({ value, low = -Infinity, high = Infinity }) => Math.max(high - value!, value! - low) ** 2,
      ),
    ) / rows.length;
  const means = [a, b].map((rows) => mean(rows.map(({ value }) => value!))) as [number, number];
  return { means, clear: Math.abs(means[0] - means[1]) > Math.sqrt(variance(a) + variance(b)) };
}

/** `rows` holds the entropies of one part. */
export function entropySentence(source: string, rows: AssociationFinding[]): string {
  const [first, second] = [valued(rows, 'entropy', 'first'), valued(rows, 'entropy', 'second')];
  const bits = decimals(1);
  if (first.length + second.length === 0) return `${source} ${TOO_FEW}.`;
  if (first.length === 0 || second.length === 0) {
    return `The words of ${source} carry ${bits(mean([...first, ...second].map(({ value }) => value!)))} bits each, on average.`;
  }
  const { means, clear } = contrast(second, first);
  const relation = clear
    ? `are ${means[0] < means[1] ? 'less' : 'more'} varied than`
    : 'show no clear difference in variety from';
  return (
    unable(source, rows) ??
    `The predictions of ${source} ${relation} its own answers: ${bits(means[0])} bits against ${bits(means[1])}.`
  );
}

export function similaritySentence(
  source: string,
  rows: AssociationFinding[],
  kind: string,
): string {
  const two = decimals(2);
  const clauses = (['first', 'second'] as const).flatMap((order) => {
    const [within, between] = [
      valued(rows, `${kind}_within`, order),
      valued(rows, `${kind}_between`, order),
    ];
    if (within.length === 0 || between.length === 0) return [];
    const [same, other] = contrast(within, between).means;
    return [
      `${two(same)} within a group and ${two(other)} between groups in ${order === 'first' ? 'its own answers' : 'its predictions'}`,
    ];
  });
  if (clauses.length === 0) return `${source} ${TOO_FEW}.`;
  return unable(source, rows) ?? `For ${source}, likeness averages ${clauses.join('; ')}.`;
}
