import type * as v from 'valibot';
import type { People } from '../people/classroom/questionnaire';
import type { Sheet } from '../people/tables/csv';
import type { Table } from '../people/tables/table';
import type { Ask } from '../runs/ask';
import type { Demand } from '../runs/context';
import type { InPart } from '../runs/parts';
import type { Design, Entry, Run } from '../runs/record';
import type { Showing } from './figure';
import type { Finding } from './findings';
import { type AnswerTable } from '../people/answer-table';
import { type UnreadReply } from './replies/unread';
import { type Verdict } from './verdict';

/** A design as some version of its study stored it. `protocol` says which. */
export type StoredDesign = Design & Record<string, unknown>;

/** Gives a design of one version the next one's shape. It must go on asking the same questions. */
export type Migration = (design: StoredDesign) => object;

/** A preset never changes: a different design is a new version. */
export interface PresetDefinition<D> {
  id: string;
  version?: number;
  label: string;
  about: string;
  /** In the shape that it was released in. Without a `protocol`, that is the first. */
  design: (Omit<D, keyof Design> & Partial<Design>) | StoredDesign;
}

/** The latest version of a preset, in today's shape. */
export interface Preset<D> {
  id: string;
  version: number;
  label: string;
  about: string;
  design: D;
}

/** One of the things compared: a run, or an answer table. `name` is unique among them. */
export type Source =
  | { kind: 'run'; name: string; run: Run; log: Entry[] }
  /**
   * With `brief`, what is about single people is dropped from the results, so a study need not compute it.
   * A `private` table, a class's or a confidential file's, is brief and also loses its small cells.
   */
  | { kind: 'table'; name: string; table: Table; brief?: boolean; private?: boolean };

export type Status = 'answered' | 'refused' | 'unreadable' | 'cut_off' | 'failed';

/** Without `count`, an answer counts once. */
export interface Counted {
  source: string;
  status: Status;
  count?: number;
}

export interface Results {
  findings: Finding[];
  /** What may be said of each claim that a headline makes. */
  verdicts?: Verdict[];
  /** What was left out of the sources, and why. */
  warnings: string[];
  /** The sources of which the rule of five has left something out. */
  suppressed?: string[];
  /** What the findings were computed from. */
  answers?: { source: string }[];
  /** What the runs' items say. */
  texts?: { source: string; id: string; text: string }[];
  /** The written replies that gave no answer. */
  unread?: { listed: UnreadReply[]; total: number };
  /** Further tables that can be saved, by the page and by `inkblot analyse --table`. */
  tables?: (Sheet & { name: string; label: string })[];
  /** Set if only the first chart can be drawn from these. */
  sketch?: boolean;
}

/** Recorded examples to show together, by file name. */
interface Showcase {
  label: string;
  examples: string[];
  /** Set if a class answers these questions, and not those of the first set. */
  forClass?: boolean;
}

export interface Needs {
  /** Whether the subject must see pictures. */
  sight: boolean;
  /** Whether only the largest model of the catalogue passes its control. */
  knowledge: boolean;
  embedder: boolean;
  /** Set if the design asks the embedder alone. */
  noSubject?: boolean;
  judges: boolean;
}

/** What is particular to a study. `defineStudy` supplies the rest. */
export interface StudyDefinition<D extends Design, R extends Results, S> {
  /** Also its route. */
  id: string;
  title: string;
  question: string;
  /** The study in two or three plain sentences. */
  introduction?: string;
  design: {
    /** Also gives the form. See fields.ts. */
    schema: v.GenericSchema<unknown, D>;
    /** The first takes a design of version 1 to version 2, and so on. */
    migrations?: Migration[];
    /** The first is what the one button runs. */
    presets: PresetDefinition<NoInfer<D>>[];
    /** Further designs that a link may build on, by `name@version`. Like presets, they never change. */
    stock?: Record<string, Design>;
  };
  /** How many questions the design asks at most, with this many judges. */
  size(design: D, judges: number): number;
  protocol(design: D, ask: Ask, roles: string[], inPart: InPart): Promise<void>;
  /** A draft may leave out what is slow to resample, for charts that fill in during a run. */
  analyse(sources: Source[], settings: S, draft?: boolean): R;
  /** The key columns of its findings. */
  keys?: readonly string[];
  /** Its measures that are shares. The page gives them in per cent. */
  shares?: string[];
  settings?: v.GenericSchema<unknown, S>;
  needs?(design: D): Partial<Needs>;
  /** The page opens on the first. */
  showcases?: Showcase[];
  /** Its answer table's columns. A study that takes `people` needs them. */
  answers?: AnswerTable;
  /** The answers as a table. By default, the text and numbers in `results.answers`. */
  answerSheet?(results: R): Sheet;
  /** What each of a design's items says, by its id. `column` is where the answer table holds that id. */
  texts?: { column?: string; of(design: D): [id: string, text: string][] };
  /** Why a written reply gives no answer. Nothing for one that does, or that need not. */
  whyUnread?(design: D): (entry: Entry) => string | undefined;
  /** What became of each answer, for counting those left out. By default, `results.answers`. */
  statuses?(results: R): Counted[];

  /** The quick preset's design for a model that cannot see, if that needs sight. */
  quickWithoutSight?: D;
  /** More of the same, such as "twice the repeats". Every earlier question still stands. */
  extension?: { label: string; of(design: D): D | undefined };
  /** The design's longest prompts, where they can be longer than a model holds. */
  demands?(design: D): Demand[];
  /** Whether the design holds single people's answers. Its run is then exported only on request. */
  personal?(design: D): boolean;
  /** The design without those answers, as a link holds it. As a `draft` it is stored for its author, and may be half written. */
  withoutPeople?(design: D, draft?: boolean): D;
  /** The design without the hidden words of the people from this source. */
  withoutWords?(design: D, source: string, isHidden: (answer: string) => boolean): D;
  /** Makes part of a design from a user's file, such as a scale from a survey. Runs in a worker. */
  prepare?(
    file: { name: string; table: Table; private?: boolean },
    options: unknown,
    onProgress: (share: number) => void,
  ): unknown;
  /** What the first chart needs, where even a draft would be slow to come. */
  sketch?(sources: Source[], settings: S): R | undefined;
  /** Its figures, and the rest of how it shows its results. Loaded only when they are shown. */
  showing?(): Promise<Showing<D, R>>;
  /** Loaded only when a file or a class comes in. Without it, the study takes neither. */
  people?(): Promise<People>;
}

/** A definition with its defaults.  */
export interface Study<
  D extends Design = Design,
  R extends Results = Results,
  S = unknown,
> extends StudyDefinition<D, R, S> {
  /** The `protocol` of today's designs. */
  version: number;
  presets: Preset<D>[];
  /** Every version of every preset, and the stock, by `name@version` and as released. */
  released: Map<string, Design>;
  keys: readonly string[];
  settings: v.GenericSchema<unknown, S>;
  needs(design: D): Needs;
  showcases: Showcase[];
  answerSheet(results: R): Sheet;
  statuses(results: R): Counted[];
}
