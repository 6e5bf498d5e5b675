<script lang="ts">
  import { proxy } from 'comlink';
  import { onDestroy, tick, untrack } from 'svelte';
  import * as v from 'valibot';
  import { messageOf } from '../models/failure';
  import type { Design } from '../runs/run';
  import type { Study } from '../runs/study';
  import { setBench } from '../ui/bench';
  import Choice from '../ui/Choice.svelte';
  import Notice from '../ui/Notice.svelte';
  import { route } from '../ui/route.svelte';
  import type { StudyView } from '../ui/study-view';
  import { Comparison, type Member } from './comparison.svelte';
  import ContentNote from './ContentNote.svelte';

  import { lab } from './lab.svelte';
  import Presentation from './Presentation.svelte';
  import { Selection } from './selection.svelte';
  import { Setup } from './setup.svelte';
  import SetupForm from './SetupForm.svelte';
  import { shelf } from './shelf.svelte';
  import SourcePicker from './SourcePicker.svelte';
  import StartButton from './StartButton.svelte';
  import Takeaway from './Takeaway.svelte';
  import { archivist } from './workers';

  const OWN = 'own';

  const props: { study: Study; view: StudyView } = $props();
  const { study, view } = untrack(() => ({ ...props }));
  const setup = new Setup(study);
  const selection = new Selection(study);
  const comparison = new Comparison(study);
  onDestroy(() => comparison.close());

  let top: HTMLElement | undefined;
  let editing = $state(false);
  setBench({
    cost: (design) => setup.cost(design),
    get ready() {
      return !lab.busy && setup.model !== undefined;
    },
    start: (design, about, beside) =>
      setup.conduct(setup.newRun(design, about), beside ? selection.keys : []),
    edit,
    get tables() {
      return selection.allPeople.filter(({ classroom }) => !classroom);
    },
    prepare<T>(from: File | string, options: object, onProgress?: (share: number) => void) {
      const source = typeof from === 'string' ? shelf.datasetAddress(from) : from;
      const report = proxy((share: number) => onProgress?.(share));
      return archivist.call((analyst) =>
        analyst.prepare(study.id, source, options, report),
      ) as Promise<T>;
    },
  });

  const { wanted, runs: members, people } = $derived(selection);
  const live = $derived(lab.busy && wanted.includes(lab.runId ?? ''));
  const absent = $derived(
    selection.loaded && !selection.problem && !live && selection.keys.length < wanted.length,
  );
  const settings = $derived(
    Object.fromEntries(
      (view.settings ?? []).flatMap((name) => (route.get(name) ? [[name, route.get(name)]] : [])),
    ),
  );
  // Text, so that the analysis starts again only when something that it reads has changed.
  const contents = $derived(
    JSON.stringify([
      members.map(({ key, run }) => [key, run.name, run.complete, run.manifest]),
      people.map(({ id, classroom }) => [id, classroom]),
      settings,
      live && lab.progress.answered,
    ]),
  );

  $effect(() => {
    if (selection.loaded && contents) untrack(() => comparison.show(selection, settings, live));
  });
  $effect(() => setup.remember());
  $effect(() => {
    if (!live) return;
    editing = false;
    void tick().then(() => top?.scrollIntoView());
  });

  function summary({ run }: Member): string {
    const design = v.safeParse(study.design, run.design);
    return design.success ? view.summary(design.output) : '';
  }

  function copy({ run }: Member): void {
    const design = v.safeParse(study.design, { ...run.design, protocol: study.protocolVersion });
    edit(design.success ? design.output : setup.design);
  }

  function edit(design: Design): void {
    setup.use(design);
    editing = true;
    scrollTo(0, 0);
  }
</script>

<div class="opening">
  <div>
    <h1>{study.title}</h1>
    <p class="question">{study.question}</p>
    <p>{view.introduction}</p>
  </div>
  <div class="start">
    <Choice
      label="Design"
      options={[...study.presets.map(({ id }) => id), ...(setup.own ? [OWN] : [])]}
      value={setup.preset?.id ?? OWN}
      nameOf={(id) => study.presets.find((preset) => preset.id === id)?.label ?? 'Your own'}
      onchange={(id) =>
        setup.use(study.presets.find((preset) => preset.id === id)?.design ?? setup.own!)}
    />
    <p class="aside">
      {setup.preset?.about ?? (setup.problems.length === 0 ? view.summary(setup.design) : '')}
    </p>
    <StartButton {setup}>
      <button aria-expanded={editing} onclick={() => (editing = !editing)}>
        Change the study or model
      </button>
    </StartButton>
  </div>
</div>
{#if editing}<SetupForm {setup} {view} />{/if}

<div bind:this={top}><ContentNote /></div>
{#if study.showcases.length > 1}
  <Choice
    label="Recorded examples"
    options={study.showcases.map(({ label }) => label)}
    value={study.showcases.find((showcase) => showcase.examples.join() === wanted.join())?.label}
    onchange={(chosen) =>
      route.go(study.id, {
        show: study.showcases.find(({ label }) => label === chosen)!.examples.join(),
      })}
  />
{/if}
<SourcePicker {selection} {summary} oncopy={copy} />
{#if absent}
  <Notice>
    A run that this link names is not stored in this browser. Choose one under “Other runs”.
    Confidential data does not outlast a reload.
  </Notice>
{/if}
{#if selection.problem || comparison.problem}<Notice problem>
    {selection.problem || comparison.problem}
  </Notice>{/if}

<div class="results" aria-busy={!comparison.shown || comparison.shown.draft}>
  {#if comparison.shown}
    {#each comparison.shown.results.warnings as warning, i (i)}<Notice>{warning}</Notice>{/each}
    {#if comparison.shown.draft && !live}<Notice>Working out the tests and intervals…</Notice>{/if}
    <svelte:boundary onerror={(error) => reportError(error)}>
      <Presentation><view.Charts shown={comparison.shown} /></Presentation>
      {#snippet failed(error, reset)}
        <Notice problem>
          The charts could not be drawn ({messageOf(error)}). The answers are safe.
          <button onclick={reset}>Try again</button>
        </Notice>
      {/snippet}
    </svelte:boundary>
    <Takeaway {study} {settings} shown={comparison.shown} {members} />
  {/if}
</div>
<section class="prose">
  <h2>The method</h2>
  <view.Method />
</section>

<style>
  .opening {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    align-items: start;
    gap: 1rem 3rem;
    margin-bottom: 1rem;
  }
  h1 {
    margin-bottom: 0.3rem;
  }
  p {
    margin: 0.4rem 0 0.6rem;
  }
  .question {
    font-size: 1.1rem;
    font-weight: 600;
  }
  .start {
    padding: 1rem 1.1rem;
    border-radius: 8px;
    background: var(--wash);
  }
  .results {
    min-height: 100vh;
    margin-bottom: 3rem;
  }
</style>
