import { SUBJECT } from '../../runs/record';
import { sum } from '../../stats/estimate';
import { groupBy } from '../../stats/grouping';
import { controlFinding } from '../../study/control';
import { designOf } from '../../study/design';
import { correctedFindings } from '../../study/estimates/corrected';
import { relationshipFindings } from '../../study/estimates/relationships';
import type { Finding } from '../../study/findings';
import { editedWarning } from '../../study/like-with-like';
import { flipFindings, massFindings } from '../../study/options';
import { differenceFindings } from '../../study/over-units';
import type { Results, Source } from '../../study/study';
import { type Answer, ORDERS, OWN, VIEWS } from '../../study/survey/answers';
import type { Item, SurveyDesign } from '../../study/survey/fields';
import { withEveryone } from '../../study/survey/samples';
import { simulatedSheet, simulationOf } from '../../study/survey/simulation';
import { readSources, type Responder, type Sources } from '../../study/survey/sources';
import { anes, editedIn } from './anes';
import { readAnswers } from './answers';
import { type OpinionVerdict, overItems } from './claims';
import { DesignSchema } from './design';
import { answeredBy, blocksOf, itemFindings, ownFindings } from './measures';
import type { Key, Settings } from './settings';

export type OpinionFinding = Finding<Key>;

export interface OpinionResults extends Results {
  findings: OpinionFinding[];
  verdicts: OpinionVerdict[];
  answers: Answer[];
  /** Every source's items. */
  items: (Item & { source: string })[];
  /** Each source that is set against real answers, and whose those are. */
  compared: { source: string; baseline?: string; views: string[] }[];
  surveys: string[];
}

function flipsIn(rows: Answer[]): unknown[][] {
  const exact = rows.filter((row) => row.exact && row.order && row.status === 'answered');
  const cells = groupBy(exact, (row) =>
    [row.item, row.trait, row.group, row.respondent, row.wording].join('\0'),
  );
  return [...cells.values()].map((own) =>
    own.map(({ shares }) => shares.reduce((a, b) => (b[1] > a[1] ? b : a))[0]),
  );
}

function viewOf(
  responder: Responder,
  view: string,
  control: OpinionFinding | undefined,
  draft: boolean,
): ReturnType<typeof overItems> {
  const keys = { source: responder.source, view };
  const rows = responder.answers.filter((row) => row.view === view);
  const masses = massFindings<Key>(
    keys,
    rows.map(({ asked }) => asked?.mass),
  );
  const usable =
    sum(rows.map(({ status, count }) => (status === 'answered' ? count : -count))) >= 0;
  const blocks = blocksOf(responder, view);
  const orders = (responder.design ? ORDERS : []).map((order) => [
    order,
    blocksOf(responder, view, order),
  ]);
  const { findings, ...over } = overItems({
    keys,
    blocks,
    draft,
    baseline: responder.survey?.name ?? '',
    orders: Object.fromEntries(orders),
    // What is left after most answers are lost may be nothing like the rest.
    gates: {
      control,
      mass: masses[0],
      fault: usable ? undefined : 'gave too few usable answers to tell',
    },
  });
  return {
    ...over,
    findings: [
      ...masses,
      ...flipFindings<Key>(keys, flipsIn(rows)),
      ...findings,
      ...itemFindings(keys, blocks),
      ...ownFindings(keys, answeredBy(responder, view)),
    ],
  };
}

/** Each survey's shares, as they were first used. One that nothing is set against is given whole. */
function peopleFindings({ responders, surveys }: Sources): OpinionFinding[] {
  const used = responders.flatMap(({ survey, items, traits }) =>
    survey ? { survey, items, traits } : [],
  );
  const unused = surveys
    .filter(({ survey }) => !used.some((one) => one.survey === survey))
    .map((one) => ({ ...one, traits: withEveryone(one.survey.traits) }));
  const rows = [...used, ...unused].flatMap(({ survey, items, traits }) =>
    ownFindings(
      { source: survey.name, view: OWN },
      items.map((item) => ({ item, wording: '', cells: survey.cells(item, traits) })),
    ),
  );
  return [...groupBy(rows, ({ measure, keys }) => JSON.stringify([measure, keys])).values()].map(
    ([first]) => first!,
  );
}

export function analyse(sources: Source[], settings: Settings, draft = false): OpinionResults {
  const designs = new Map(
    sources.flatMap((one) =>
      one.kind === 'run' ? [[one.name, designOf(DesignSchema, one.run)]] : [],
    ),
  );
  const apart = (design?: SurveyDesign): string[] =>
    design && settings.edited === 'apart' ? editedIn(design) : [];
  const read = readSources(sources, {
    designs,
    readRun: ({ name, log }) => readAnswers(name, designs.get(name)!, log),
    shipped: (design) => anes(apart(design)),
    preferred: settings.people,
  });
  const { responders, surveys, answers, warnings } = read;
  for (const { source, design, survey } of responders) {
    if (apart(design).length > 0 && !surveys.some((one) => one.survey === survey))
      warnings.push(editedWarning(source, apart(design)));
    if (!survey)
      warnings.push(
        `${source} has no real answers beside it. Add the survey that has its items and groups.`,
      );
  }
  const controls = sources.flatMap((one) =>
    one.kind === 'run'
      ? controlFinding<Key>('control', { source: one.name }, 'control', SUBJECT, one.log)
      : [],
  );
  const compared = responders.map(({ source, survey, answers: own }) => ({
    source,
    baseline: survey?.name,
    views: Object.keys(VIEWS).filter((view) => own.some((row) => row.view === view)),
  }));
  const parts = responders.flatMap((responder, i) => {
    const control = controls.find(({ keys }) => keys.source === responder.source);
    return compared[i]!.views.map((view) => viewOf(responder, view, control, draft));
  });
  const estimates = responders.flatMap((responder) => {
    const simulation = simulationOf(responder);
    if (typeof simulation === 'string') warnings.push(simulation);
    return typeof simulation === 'object'
      ? [
          ...correctedFindings(simulation, settings),
          ...relationshipFindings(simulation, settings, draft),
        ]
      : [];
  });
  const alike = groupBy(
    parts.flatMap((part) => part.compared),
    ({ measure, keys: { view, trait, pair } }) => [measure, view, trait, pair].join('\0'),
  );
  const [simulated, people] = [simulatedSheet(responders), peopleFindings(read)];
  const hiding = surveys.flatMap(({ survey }) => (survey.hides ? survey.name : []));
  return {
    findings: [
      ...controls,
      ...parts.flatMap(({ findings }) => findings),
      ...estimates,
      ...[...alike.values()].flatMap(differenceFindings),
      ...people,
    ],
    verdicts: parts.flatMap(({ verdicts }) => verdicts),
    items: [
      ...responders.flatMap(({ source, items }) => items.map((item) => ({ ...item, source }))),
      ...surveys.flatMap(({ survey: { name }, items }) =>
        items.map((item) => ({ ...item, source: name })),
      ),
    ],
    surveys: surveys.map(({ survey }) => survey.name),
    answers,
    warnings,
    suppressed: [...read.suppressed, ...hiding],
    compared,
    ...(simulated && {
      tables: [{ name: 'simulated', label: 'Simulated respondents', ...simulated }],
    }),
  };
}
