import type { Component } from 'svelte';
import type { Design, Run } from '../runs/run';
import type { Results } from '../runs/study';

/** What the charts are given. */
export interface Shown<R extends Results = Results> {
  results: R;
  /** Each run, with its name in the findings' `source`. */
  runs: { source: string; run: Run }[];
  /** Whether some intervals and tests are still rough or missing. */
  draft: boolean;
  /** Whether any of it is confidential. A design that is built from it must be marked so. */
  confidential?: boolean;
}

/** The parts of a study page that only the study can write. */
export interface StudyView<D extends Design = Design, R extends Results = Results> {
  /** The study in two or three plain sentences. */
  introduction: string;
  /** One finding of the example, for the home page. */
  Teaser: Component<{ shown: Shown<R> }>;
  Charts: Component<{ shown: Shown<R> }>;
  DesignForm: Component<{ design: D }, object, 'design'>;
  Method: Component;
  /** What a further model does as a judge, if the study has judges. */
  judging?: string;
  /** The analysis settings that its charts keep in the URL. */
  settings?: string[];
  /** Such as "4 pictures, 5 domains, 800 responses". */
  summary(design: D): string;
}
