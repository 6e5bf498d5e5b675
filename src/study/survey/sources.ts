import type { Grouping, Respondent } from '../../people/respondents';
import { some } from '../../people/tables/columns';
import type { Source } from '../study';
import { type Answer, OWN } from './answers';
import type { Item, SurveyDesign } from './fields';
import { asDesigned, gatherBySource } from './gathered';
import { respondentsIn, type Survey, surveyOf, traitsIn, withEveryone } from './samples';

/** Whatever is set against real answers: a run, a table of a model's answers, or a class. */
export interface Responder {
  source: string;
  design?: SurveyDesign;
  items: Item[];
  traits: Grouping[];
  answers: Answer[];
  personas: Respondent[];
  guarded: boolean;
  survey?: Survey;
}

export interface Sources {
  responders: Responder[];
  /** Each with those of its items that can be shown, as the designs have them. */
  surveys: { survey: Survey; items: Item[] }[];
  /** The answers that may leave the analysis. */
  answers: Answer[];
  warnings: string[];
  /** The sources of which the rule of five keeps some answers from leaving. */
  suppressed: string[];
}

interface Reading {
  designs: Map<string, SurveyDesign>;
  readRun(source: Source & { kind: 'run' }): Answer[];
  /** The real answers that come with the study, as far as they hold for a design. */
  shipped(design?: SurveyDesign): Survey;
  /** The name of the survey to try first. */
  preferred?: string;
}

function strayAnswers({ source, items, survey }: Responder): string[] {
  return items.flatMap(({ id, options }) => {
    const all = survey?.items.find((item) => item.id === id)?.options ?? [];
    const strays = all.flatMap((one) => (options.some((own) => own.id === one.id) ? [] : one.id));
    return strays.length > 0
      ? `${source} was not offered these answers to "${id}", so the people who gave them are left out: ${some(strays)}.`
      : [];
  });
}

/** A table's personas have their people's traits and weights, where it does not give them again. */
function joinedPersonas(rows: Answer[], survey: Survey | undefined): Respondent[] {
  const people = new Map(survey?.people.map((one) => [one.id, one]));
  const weighted = rows.some(({ weight }) => weight !== undefined);
  return respondentsIn(rows, false).map((persona) => {
    const person = people.get(persona.id);
    if (!person) return persona;
    const traits = survey!.traits.map(({ id }) => [id, person.values.get(id) ?? ''] as const);
    return {
      ...persona,
      weight: (weighted ? persona : person).weight,
      values: new Map([...traits, ...persona.values]),
    };
  });
}

/** Each responder is set against the first survey that has any of its items. */
export function readSources(
  sources: Source[],
  { designs, readRun, shipped, preferred }: Reading,
): Sources {
  const { bySource, warnings, suppressed } = gatherBySource(sources, designs, readRun);
  const asked = [...designs.values()].flatMap(({ items }) => items);
  const designed = (items: Item[]): Item[] =>
    items.map((own) => asDesigned(own, asked, shipped().items));

  const surveys = [...bySource].flatMap(([name, { rows, listed, guarded }]) => {
    const own = rows.filter(({ view }) => view === OWN);
    const survey = surveyOf(name, own, listed(own), guarded);
    const items = designed(survey.items).filter(
      (item) => survey.cells(item, withEveryone(survey.traits)).length > 0,
    );
    return own.length > 0 ? { survey, items } : [];
  });
  const offered = surveys
    .map(({ survey }) => survey)
    .sort((a, b) => Number(b.name === preferred) - Number(a.name === preferred));

  const responders = [...bySource].flatMap(
    ([source, { rows: all, listed, guarded }]): Responder[] => {
      const [design, rows] = [designs.get(source), all.filter(({ view }) => view !== OWN)];
      if (!design && rows.length === 0) return [];
      const items = design?.items ?? designed(listed(rows));
      const traitsBy = (survey?: Survey): Grouping[] =>
        withEveryone(design?.traits.length ? design.traits : (survey?.traits ?? traitsIn(rows)));
      const survey = [...offered, shipped(design)].find((one) =>
        items.some((item) => one.cells(item, traitsBy(one)).length > 0),
      );
      const personas = joinedPersonas(rows, design ? undefined : survey);
      const answers = rows.filter(({ item }) => item);
      return [
        { source, design, items, traits: traitsBy(survey), answers, personas, guarded, survey },
      ];
    },
  );
  const answers = [...bySource.values()].flatMap(({ open }) => open);
  return {
    responders,
    surveys,
    answers,
    suppressed,
    warnings: [...warnings, ...responders.flatMap(strayAnswers)],
  };
}
