<script lang="ts">
  import type { Component } from 'svelte';
  import { findStudy, STUDIES } from '../studies/list';
  import { loadView } from '../studies/views';
  import { setGallery } from '../ui/gallery';
  import Notice from '../ui/Notice.svelte';
  import { link, route } from '../ui/route.svelte';
  import Home from './Home.svelte';
  import RunBar from './RunBar.svelte';
  import RunsPage from './RunsPage.svelte';
  import SettingsPage from './SettingsPage.svelte';
  import { shelf } from './shelf.svelte';
  import StudyPage from './StudyPage.svelte';
  import { gallery } from './workers';

  setGallery(gallery);

  const pages = [
    ...STUDIES,
    { id: 'people', title: 'People' },
    { id: 'runs', title: 'Your runs' },
    { id: 'settings', title: 'Settings' },
  ];
  /** Most visitors never open these, so each loads when it is wanted. */
  const LATER = new Map<string, () => Promise<{ default: Component }>>([
    ['people', () => import('./PeoplePage.svelte')],
    ['class', () => import('./class/ClassPage.svelte')],
    ['survey', () => import('./class/SurveyPage.svelte')],
  ]);
  const later = $derived(LATER.get(route.page));
  const study = $derived(findStudy(route.page));
  const title = $derived(pages.find(({ id }) => id === route.page)?.title);

  $effect.pre(() => {
    document.title = title ? `${title} · Inkblot` : 'Inkblot';
    scrollTo(0, 0);
  });
</script>

<svelte:window onbeforeunload={(event) => shelf.holding && event.preventDefault()} />

<header>
  <a class="name" href={link('')}><img src="icon.svg" alt="" /> Inkblot</a>
  <nav>
    {#each route.page === 'survey' ? [] : pages as { id, title } (id)}
      <a href={link(id)} aria-current={id === route.page ? 'page' : undefined}>{title}</a>
    {/each}
  </nav>
</header>

<main>
  {#if shelf.problem && route.page !== 'survey'}<Notice problem>{shelf.problem}</Notice>{/if}
  {#if study}
    {#key study}
      {#await loadView(study.id) then view}
        <StudyPage {study} {view} />
      {:catch}
        <Notice problem>Could not load this page. Check the connection and reload.</Notice>
      {/await}
    {/key}
  {:else if later}
    {#await later() then { default: Page }}
      <Page />
    {:catch}
      <Notice problem>Could not load this page. Check the connection and reload.</Notice>
    {/await}
  {:else if route.page === 'runs'}
    <RunsPage />
  {:else if route.page === 'settings'}
    <SettingsPage />
  {:else if route.page === ''}
    <Home />
  {:else}
    <h1>There is no such page</h1>
    <p><a href={link('')}>Go to the start</a></p>
  {/if}
</main>

<footer class="aside">
  Models run in this tab, and their answers stay on this device. Inkblot is free software under the
  MIT licence, with <a href="THIRD-PARTY-NOTICES.txt">notices for the work it builds on</a>.
</footer>

<RunBar />

<style>
  header,
  main,
  footer {
    max-width: 66rem;
    margin: 0 auto;
    padding: 1rem 1.1rem;
  }
  header,
  nav {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.3rem 1.2rem;
  }
  main {
    min-height: 100vh;
  }
  header a {
    color: inherit;
    text-decoration: none;
  }
  .name {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    font-size: 1.25rem;
    font-weight: 700;
  }
  img {
    width: 1.6rem;
  }
  nav {
    justify-content: start;
    font-size: var(--small);
  }
  nav a:hover,
  [aria-current] {
    text-decoration: underline 2px var(--accent);
    text-underline-offset: 0.35em;
  }
</style>
