import { onDestroy, untrack } from 'svelte';
import { loadExampleResults } from '../../../hosts/browser/examples';
import { joinedResults } from '../../../hosts/browser/results-pieces';
import { analysisWorker } from '../../../hosts/browser/start-workers';
import type { Keeping } from '../../../hosts/browser/storage/kept-results';
import { messageOf } from '../../../models/failure';
import type { Stage } from '../../../study/analyse';
import type { Shown, ViewState } from '../../../study/figure';
import { isPrivate } from '../../../study/privacy';
import { uniqueNames } from '../../../study/sources';
import type { Results } from '../../../study/study';
import type { StudyView } from '../../../ui/study-view';
import type { Services } from '../../services/services';
import type { Selection } from './selection.svelte';

/** What an address holds besides the figures' choices. */
const NO_CHOICES = ['s', 'setup', 'own', 'show', 'present', 'guess'];

/** During a run, the analysis rests this many times as long as it works. The model needs the cores. */
const REST = 4;

/** The results of the runs shown together, kept current while one of them is being answered. */
export class Comparison {
  shown: Shown | undefined = $state.raw();
  problem = $state('');
  /** The analysis settings that `shown` was worked out with. */
  settings: ViewState = $state.raw({});
  private readonly analysis = analysisWorker();
  private selection = '';
  private turn = 0;
  private working = false;
  private drafting = false;
  private again: (() => void) | undefined;

  constructor(
    private readonly view: StudyView,
    private readonly chosen: Selection,
    private readonly services: Services,
  ) {
    // Text, so that the analysis starts again only when something that it reads has changed.
    const records = $derived(JSON.stringify([chosen.runs, chosen.people]));
    const contents = $derived(
      chosen.loaded &&
        records +
          JSON.stringify([this.wantedSettings, this.live && services.runner.progress.answered]),
    );
    $effect(() => {
      if (contents) untrack(() => this.show(this.wantedSettings, this.live));
    });
    $effect(() => {
      // Once the example is drawn, so that it has the network to itself.
      if (this.shown || this.problem || chosen.needsStore)
        setTimeout(() => void services.store.open());
    });
    onDestroy(() => {
      this.turn++;
      this.analysis.stop();
    });
  }

  readonly live: boolean = $derived.by(() => {
    const { runner } = this.services;
    return runner.busy && this.chosen.wanted.includes(runner.runId ?? '');
  });

  private readonly choicesText: string = $derived.by(() =>
    JSON.stringify(
      Object.entries(this.services.route.all).filter(([name]) => !NO_CHOICES.includes(name)),
    ),
  );
  readonly choices: ViewState = $derived(Object.fromEntries(JSON.parse(this.choicesText)));

  private readonly wantedSettings: ViewState = $derived.by(() =>
    Object.fromEntries(
      Object.entries(this.choices).filter(
        ([name, value]) => value && this.view.settings?.includes(name),
      ),
    ),
  );

  /** Whether what is shown is yet to be replaced by the whole of what is wanted. */
  get pending(): boolean {
    return (
      (this.shown?.draft ?? true) ||
      JSON.stringify(this.settings) !== JSON.stringify(this.wantedSettings)
    );
  }

  /** The choices, with the settings that the numbers on screen have, and not those still being worked out. */
  readonly state: ViewState = $derived.by(() => ({
    ...this.choices,
    ...Object.fromEntries((this.view.settings ?? []).map((name) => [name, this.settings[name]])),
  }));

  private show(settings: ViewState, live: boolean): void {
    const selection = this.chosen.keys.join();
    if (selection !== this.selection) {
      this.shown = undefined;
    } else if (live && this.drafting) {
      this.again = (): void => this.show(settings, live);
      return;
    }
    if (this.working) this.analysis.stop();
    this.selection = selection;
    this.again = undefined;
    this.turn++;
    if (selection !== '') void this.work(this.turn, settings, live);
  }

  /** Results are kept only of finished runs that are stored, and hold nobody's own answers. */
  private keeping(settings: ViewState): Keeping | undefined {
    const { runs, people, confidential } = this.chosen;
    const open = runs.every(
      ({ run, example }) => run.complete && !example && !isPrivate(this.view.study, run),
    );
    if (!open || confidential || people.length > 0) return undefined;
    // This file's address changes with each build, and so with any change to the analysis.
    const signature = JSON.stringify([import.meta.url, runs.map(({ run }) => run), settings]);
    return { runIds: runs.map(({ key }) => key), signature };
  }

  private async work(turn: number, settings: ViewState, live: boolean): Promise<void> {
    const { id } = this.view.study;
    const { runs: members, people, keys, examples, confidential } = this.chosen;
    const addresses = members.map((member) => this.chosen.addressOf(member));
    const names = uniqueNames(members.map(({ run }) => run.name));
    const runs = members.map(({ run }, i) => ({ source: names[i]!, run }));
    const tables = people.map((dataset) => this.services.store.datasetAddress(dataset.id));
    const keeping = this.keeping(settings);
    const publish = (results: Results, draft: boolean): void => {
      if (turn === this.turn)
        [this.shown, this.settings, this.problem] = [
          { results, runs, draft, confidential },
          settings,
          '',
        ];
    };
    const advance = async (stage: Stage): Promise<void> => {
      if (turn !== this.turn) return;
      const pieces = await this.analysis.call(async (worker) => {
        const length = await worker.stage(stage, keeping);
        return Promise.all(Array.from({ length }, () => worker.nextPiece()));
      });
      if (pieces.length > 0) publish(joinedResults(pieces), stage !== 'whole');
    };

    [this.working, this.drafting] = [true, live];
    try {
      if (Object.keys(settings).length === 0 && examples?.ready.includes(keys.join('_')))
        return publish(await loadExampleResults(id, keys), false);
      const kept = keeping && (await (await this.services.store.open()).keptResults(keeping));
      if (kept) return publish(kept, false);
      if (turn !== this.turn) return;
      const started = performance.now();
      await this.analysis.call((worker) => worker.gather(id, addresses, tables, settings));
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
