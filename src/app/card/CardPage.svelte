<script lang="ts">
  import { loadView, STUDY_PAGES } from '../../studies/views';
  import { route } from '../../ui/route.svelte';
  import Later from '../Later.svelte';
  import Card from './Card.svelte';

  const code = $derived(route.get('s'));
</script>

<Later load={() => Promise.all(STUDY_PAGES.map(({ id }) => loadView(id)))}>
  {#snippet children(views)}
    {#key code}<Card {views} />{/key}
  {/snippet}
</Later>
