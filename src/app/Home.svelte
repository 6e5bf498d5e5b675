<script lang="ts">
  import type { Study } from '../runs/study';
  import { STUDIES } from '../studies/list';
  import { loadView } from '../studies/views';
  import { link } from '../ui/route.svelte';
  import type { Shown } from '../ui/study-view';
  import ContentNote from './ContentNote.svelte';
  import { loadExampleIndex, loadExampleResults } from './examples';
  import { Setup } from './setup.svelte';
  import StartButton from './StartButton.svelte';

  const setup = new Setup(STUDIES[0]!);

  async function example({ id, showcases }: Study): Promise<Shown> {
    const opening = showcases[0]!.examples;
    const [index, results] = await Promise.all([
      loadExampleIndex(id),
      loadExampleResults(id, opening),
    ]);
    const runs = opening.map((name) => ({
      source: index.runs[name]!.name,
      run: index.runs[name]!,
    }));
    return { results, runs, draft: false };
  }
</script>

<div class="opening">
  <h1>How does a language model picture people?</h1>
  <p class="lead">
    Inkblot re-runs published studies on a model inside this browser tab, and sets its answers
    beside real people’s. There is no server and no account, and nothing leaves your device.
  </p>
  <StartButton {setup} label="Show a model some inkblots" />
</div>

<ContentNote />
{#each STUDIES as study (study.id)}
  <section>
    <h2><a href={link(study.id)}>{study.title}</a> <span>{study.question}</span></h2>
    {#await Promise.all([loadView(study.id), example(study)]) then [view, shown]}
      <view.Teaser {shown} />
    {:catch}
      <p class="aside">The example could not be loaded.</p>
    {/await}
    <p>
      <a href={link(study.id)} aria-label="See the whole study: {study.title}">
        See the whole study →
      </a>
    </p>
  </section>
{/each}

<style>
  .opening {
    margin: 1.5rem 0 2rem;
  }
  h1 {
    font-size: clamp(2.1rem, 6vw, 3rem);
  }
  .lead {
    max-width: 46rem;
    margin: 0 0 1.2rem;
    font-size: 1.15rem;
  }
  section {
    margin-bottom: 2.5rem;
    border-top: 1px solid var(--rule);
  }
  h2 a {
    margin-right: 0.5rem;
    color: inherit;
    text-decoration: none;
  }
  span {
    color: var(--muted);
    font-size: 1.05rem;
    font-weight: 400;
  }
</style>
