import { messageOf } from '../models/failure';
import { uniqueNames } from '../runs/comparison';
import type { Run } from '../runs/run';
import type { Results, Study } from '../runs/study';
import type { Shown } from '../ui/study-view';
import type { RunAddress, Stage } from './analyst';
import { exampleUrl, loadExampleResults } from './examples';
import type { Selection } from './selection.svelte';
import { shelf } from './shelf.svelte';
import { newAnalyst } from './workers';

export interface Member {
  /** What the URL calls it: an example's file name, or a stored run's id. */
  key: string;
  run: Run;
  example: boolean;
}

export function addressOf({ key, run, example }: Member): RunAddress {
  return example ? { url: exampleUrl(run.design.study, `${key}.inkblot`) } : shelf.runAddress(key);
}

/** During a run, the analysis rests this many times as long as it works. The model needs the cores. */
const REST = 4;

/** The results of the runs shown together, kept current while one of them is being answered. */
export class Comparison {
  shown: Shown | undefined = $state.raw();
  problem = $state('');
  private readonly analyst = newAnalyst();
  private selection = '';
  private turn = 0;
  private working = false;
  private drafting = false;
  private again: (() => void) | undefined;

  constructor(private readonly study: Study) {}

  /** Call again whenever the members, their logs or the settings change. */
  show(chosen: Selection, settings: object, live: boolean): void {
    const selection = chosen.keys.join();
    if (selection !== this.selection) {
      this.shown = undefined;
    } else if (live && this.drafting) {
      this.again = (): void => this.show(chosen, settings, live);
      return;
    }
    if (this.working) this.analyst.stop();
    this.selection = selection;
    this.again = undefined;
    this.turn++;
    if (selection !== '') void this.work(this.turn, chosen, settings, live);
  }

  close(): void {
    this.turn++;
    this.analyst.stop();
  }

  private async work(
    turn: number,
    { runs: members, people, keys, examples }: Selection,
    settings: object,
    live: boolean,
  ): Promise<void> {
    const { id } = this.study;
    const names = uniqueNames(members.map(({ run }) => run.name));
    const runs = members.map(({ run }, i) => ({ source: names[i]!, run }));
    const confidential = [...people, ...members.map(({ run }) => run.design)].some(
      (one) => one.confidential,
    );
    const tables = people.map((dataset) => shelf.datasetAddress(dataset.id));
    const publish = (results: Results, draft: boolean): void => {
      if (turn === this.turn)
        [this.shown, this.problem] = [{ results, runs, draft, confidential }, ''];
    };
    const advance = async (stage: Stage): Promise<void> => {
      const results =
        turn === this.turn && (await this.analyst.call((analyst) => analyst.stage(stage)));
      if (results) publish(results, stage !== 'whole');
    };

    [this.working, this.drafting] = [true, live];
    try {
      if (Object.keys(settings).length === 0 && examples?.ready.includes(keys.join('_'))) {
        return publish(await loadExampleResults(id, keys), false);
      }
      const started = performance.now();
      await this.analyst.call((analyst) =>
        analyst.gather(id, members.map(addressOf), tables, settings),
      );
      if (!this.shown) await advance('sketch');
      await advance('draft');
      if (turn !== this.turn) return;
      if (!live) return await advance('whole');
      await new Promise((resolve) =>
        setTimeout(resolve, 500 + REST * (performance.now() - started)),
      );
    } catch (error) {
      if (turn === this.turn) this.problem = messageOf(error);
    } finally {
      if (turn === this.turn) {
        this.working = this.drafting = false;
        this.again?.();
      }
    }
  }
}
