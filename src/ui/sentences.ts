import type { Shown } from './study-view';

/**
 * What a chart says of each source. A lone run is just "The model", since the page names it above.
 * `say` gives nothing for a source with no answers in the chart.
 */
export function sentencesFor(
  { runs, results }: Shown,
  sources: string[],
  say: (who: string, source: string) => string | undefined,
): string[] {
  if (results.sketch) return ['The figures are being worked out…'];
  return sources.map((source) => {
    const run = runs.find((one) => one.source === source)?.run;
    const who = sources.length === 1 && run ? 'The model' : source;
    const going = run && !run.complete;
    const said = say(who, source);
    if (said === undefined)
      return `${who} ${going ? 'has not answered yet' : 'was not asked in this way'}.`;
    return going ? `So far: ${said}` : said;
  });
}

export function distinct(values: (string | undefined)[]): string[] {
  return [...new Set(values.filter((value): value is string => Boolean(value)))];
}
