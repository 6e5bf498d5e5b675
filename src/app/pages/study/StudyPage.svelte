<script lang="ts">
  import { proxy } from 'comlink';
  import { onDestroy, tick, untrack } from 'svelte';
  import { analysisWorker } from '../../../hosts/browser/start-workers';
  import { choicesOf } from '../../../hosts/browser/storage/choices';
  import { messageOf } from '../../../models/failure';
  import type { Design, Run } from '../../../runs/record';
  import { designIn } from '../../../study/design';
  import type { Figure } from '../../../study/figure';
  import type { Headline } from '../../../study/headline';
  import { holdsWords, isPrivate } from '../../../study/privacy';
  import FigureView from '../../../ui/FigureView.svelte';
  import { count } from '../../../ui/format';
  import { headlinesOf } from '../../../ui/headlines';
  import Notice from '../../../ui/Notice.svelte';
  import Notices from '../../../ui/Notices.svelte';
  import { setSaving } from '../../../ui/saving';
  import { creditOf } from '../../../ui/sentences';
  import { setStudyActions } from '../../../ui/study-actions';
  import type { StudyView } from '../../../ui/study-view';
  import WordsView from '../../../ui/WordsView.svelte';
  import ContentNote from '../../controls/ContentNote.svelte';
  import Lazy from '../../controls/Lazy.svelte';
  import { getServices } from '../../services/services';
  import { Setup } from '../../services/setup.svelte';
  import PlanNotices from '../plan/PlanNotices.svelte';
  import Activity from './Activity.svelte';
  import ChartBoundary from './ChartBoundary.svelte';
  import { ChosenDesign } from './chosen-design.svelte';
  import { Comparison } from './comparison.svelte';
  import Downloads from './Downloads.svelte';
  import { LinkedSetup } from './linked-setup.svelte';
  import Presentation from './Presentation.svelte';
  import { receivedFigure } from './received-figure';
  import RunPanel from './RunPanel.svelte';
  import { type Member, Selection } from './selection.svelte';
  import SourcePicker from './SourcePicker.svelte';

  const props: { view: StudyView } = $props();
  const services = getServices();
  const { route, store, runner } = services;
  const view = untrack(() => props.view);
  const { study, activity, aside, method } = view;
  const setup: Setup = new Setup(study, services, () =>
    Promise.all([chosen.saved, linked.writeNow()]),
  );
  const chosen = new ChosenDesign(setup, store);
  const linked = new LinkedSetup(setup, chosen, route);
  const selection = new Selection(study, services);
  const comparison = new Comparison(view, selection, services);
  const preparing = analysisWorker();
  onDestroy(() => preparing.stop());

  let panel: HTMLElement;
  let [reviewing, editing, sharing, allowed] = $state([false, false, false, false]);
  void recall();
  setStudyActions({
    cost: (design) => setup.cost(design),
    get ready() {
      return !runner.busy && setup.model !== undefined;
    },
    start: (design, about, beside) =>
      setup.begin(setup.newRun(design, about), beside ? selection.keys : []),
    get design() {
      return setup.design;
    },
    edit,
    get tables() {
      return selection.allPeople.filter(({ classroom }) => !classroom);
    },
    prepare<T>(from: File | string, options: object, onProgress?: (share: number) => void) {
      const source = typeof from === 'string' ? store.datasetAddress(from) : from;
      if (typeof source === 'object' && 'dataset' in source && source.dataset.confidential)
        setup.design.confidential = true;
      const report = proxy((share: number) => onProgress?.(share));
      return preparing.call((worker) =>
        worker.prepare(study.id, source, options, report),
      ) as Promise<T>;
    },
  });

  const { wanted, runs: members, people, confidential } = $derived(selection);
  const { shown, live, state: viewState } = $derived(comparison);
  const absent = $derived(
    selection.loaded && !selection.problem && !live && selection.keys.length < wanted.length,
  );
  const personal = $derived(members.some(({ run }) => isPrivate(study, run)));
  setSaving({
    get allowed() {
      return !shown?.confidential && (allowed || !personal);
    },
    get draft() {
      return shown?.draft;
    },
    get credit() {
      return creditOf(study, [
        ...(shown?.runs ?? []).map(({ source }) => source),
        ...people.map(({ name }) => name),
      ]);
    },
  });

  $effect.pre(() => (confidential ? untrack(() => route.hold()) : undefined));
  $effect(() => {
    if (!live) return;
    editing = false;
    scrollTo(0, 0);
  });

  /** Of the visitor's runs that pass `keep`, but none that rests on anyone's own answers. */
  function ownHeadlines(keep: (run: Run) => boolean = () => true): Headline[] {
    if (!shown || shown.confidential || !view.headline) return [];
    const runs = shown.runs.filter(
      ({ run }, i) => members[i]?.example === false && !isPrivate(study, run) && keep(run),
    );
    return headlinesOf(view.headline, shown, viewState, runs);
  }

  const drawn = $derived.by((): { figures: Figure[]; problem?: string } => {
    try {
      return { figures: shown ? view.figures(shown, viewState) : [] };
    } catch (error) {
      reportError(error);
      return {
        figures: [],
        problem: `The charts could not be drawn (${messageOf(error)}). The answers are safe.`,
      };
    }
  });
  const received = $derived(
    linked.received ? receivedFigure(view, linked.received.headlines, ownHeadlines()) : [],
  );
  const figures = $derived([...received, ...drawn.figures]);
  const screens = $derived(shown ? [{ shown, state: viewState }] : []);
  const invitation = $derived(screens[0] && activity?.invitation(screens[0]));
  const barred = $derived(confidential && holdsWords(study.answers));
  const presenting = $derived(Boolean(route.get('present')) && !barred && figures.length > 0);
  const takingPart = $derived(Boolean(route.get('guess') && invitation));
  const listed = $derived(presenting || takingPart ? [] : figures);
  const problems = $derived(
    [linked.problem, selection.problem, comparison.problem, drawn.problem ?? ''].filter(Boolean),
  );

  function summary({ run }: Member): string {
    const design = designIn(study.design.schema, run);
    return design ? view.summary(design) : '';
  }

  function copy({ run }: Member): void {
    const design = { ...run.design, protocol: study.version };
    edit(designIn(study.design.schema, { ...run, design }) ?? setup.design);
  }

  function edit(design: Design): void {
    chosen.adopt(design);
    openForm();
  }

  function openForm(): void {
    editing = true;
    void tick().then(() => panel?.scrollIntoView());
  }

  /** Sets up what was last chosen here, as far as the address leaves that open. `own` names a design to edit. */
  async function recall(): Promise<void> {
    if (route.get('s') !== undefined) return;
    setup.recallModels();
    const own = route.get('own');
    const last = route.get('setup') === undefined ? choicesOf(study.id).read().design : undefined;
    if (own ?? last) {
      untrack(() => setup.awaited++);
      await chosen.recall((own ?? last)!).finally(() => setup.awaited--);
    }
    if (own === undefined || route.page !== study.id) return;
    route.set('own', undefined);
    openForm();
  }
</script>

{#snippet figureAt(figure: Figure, i: number)}
  <ChartBoundary shows={figure}>
    <FigureView
      {figure}
      runs={shown?.runs}
      above={listed.slice(0, i)}
      withExchange={i === received.length}
    />
  </ChartBoundary>
{/snippet}

<div class="opening">
  <h1>{study.title}</h1>
  <div class="row">
    {#if invitation && !takingPart}<button onclick={() => route.set('guess', 'yes')}>
        {invitation}
      </button>{/if}
    <button onclick={() => panel.scrollIntoView()}>Run it yourself ↓</button>
  </div>
</div>
<Notices problem texts={problems} />
{#if absent}
  <Notice>
    A run that this link names is not stored in this browser. Choose one under “Other runs”.
    Confidential data does not outlast a reload.
  </Notice>
{/if}
{#if barred && route.get('present')}
  <Notice>
    These charts show what confidential respondents wrote, so they cannot be presented.
  </Notice>
{/if}

<div class="results" aria-busy={wanted.length > 0 && comparison.pending}>
  <div class={{ awaited: !shown && wanted.length > 0 && !absent && problems.length === 0 }}>
    {#if shown && comparison.pending && !live}<Notice>
        Working out the tests and intervals…
      </Notice>{/if}
    {#if presenting}
      <Presentation {figures} runs={shown?.runs} />
    {:else if takingPart}
      <!-- An item keeps its value while its block is taken down, when the results are already gone. -->
      {#each screens as screen, i (i)}<Activity activity={activity!} {screen} />{/each}
    {/if}
    {#each listed.slice(0, 1) as figure, i (i)}{@render figureAt(figure, i)}{/each}
  </div>
  {#each aside && !takingPart ? screens : [] as screen, i (i)}
    <Lazy load={aside!}>
      {#snippet children({ default: Aside })}<ChartBoundary shows={screen}>
          <Aside {...screen} />
        </ChartBoundary>{/snippet}
    </Lazy>
  {/each}
  <Notices texts={shown?.results.warnings ?? []} />
  {#each screens as screen, i (i)}
    <PlanNotices shown={screen.shown} settings={comparison.settings} {selection} />
  {/each}

  <div class="lab" bind:this={panel}>
    {#if linked.received && received.length === 0 && wanted.length === 0}
      <Notice>
        <b>Someone shared a study with you.</b>
        {view.summary(linked.received.design)} It is set up here. Nothing is downloaded until you run
        it.
      </Notice>
    {:else if study.showcases.length === 0 && figures.length === 0 && wanted.length === 0}
      <Notice>This study has no recorded example. Run it, and its findings appear here.</Notice>
    {/if}
    <RunPanel {view} {setup} {chosen} bind:editing onshare={() => (sharing = true)} />
    <SourcePicker {selection} {summary} oncopy={copy}>
      <button
        disabled={figures.length === 0}
        onclick={() => (route.set('present', '1'), scrollTo(0, 0))}
      >
        Present
      </button>
      <button disabled={shown?.draft && !live} onclick={() => (sharing = true)}>Share</button>
    </SourcePicker>
    <ContentNote />
  </div>

  {#each listed.slice(1) as figure, i (i)}{@render figureAt(figure, i + 1)}{/each}
  {#each screens as screen, i (i)}
    {#if screen.shown.results.unread}
      <details bind:open={reviewing}>
        <summary>
          {count(screen.shown.results.unread.total, 'reply', 'replies')} could not be read
        </summary>
        {#if reviewing}
          <Lazy load={() => import('./UnreadReplies.svelte')}>
            {#snippet children({ default: UnreadReplies })}<UnreadReplies
                shown={screen.shown}
                {selection}
              />{/snippet}
          </Lazy>
        {/if}
      </details>
    {/if}
    <Downloads
      {view}
      {...screen}
      settings={comparison.settings}
      {selection}
      {personal}
      bind:allowed
    />
  {/each}
</div>
{#if method}
  <section class="prose">
    <h2>The method</h2>
    <p><WordsView words={method.about} /></p>
    <p>Where Inkblot departs from the paper:</p>
    <ul>
      {#each method.departures as departure (departure)}<li>{departure}</li>{/each}
    </ul>
  </section>
{/if}
{#if sharing}
  <Lazy load={() => import('./ShareDialog.svelte')}>
    {#snippet children({ default: ShareDialog })}
      <ShareDialog
        {setup}
        {linked}
        {selection}
        choices={comparison.choices}
        headlinesOf={ownHeadlines}
        onclose={() => (sharing = false)}
      />
    {/snippet}
  </Lazy>
{/if}

<style>
  .opening {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.2rem 2rem;
  }
  h1 {
    margin: 0;
    font-size: clamp(1.5rem, 4vw, 2.1rem);
  }
  .opening button {
    padding-inline: 0.5rem;
    border-color: var(--accent);
    color: var(--accent);
    font-weight: 600;
  }
  .results {
    margin-bottom: 3rem;
  }
  .awaited {
    min-height: 100vh;
  }
  .lab {
    margin: 1rem 0 3rem;
    scroll-margin-top: 1rem;
  }
</style>
