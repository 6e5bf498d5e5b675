<script lang="ts">
  import { isScored, type Ranking } from '../rankings';
  import { meanRanks } from '../sway';
  import type { Reading } from './reading';
  import SlopeChart from './SlopeChart.svelte';

  interface Props {
    reading: Reading;
    /** Of one set. */
    rankings: Ranking[];
    title: string;
    colour: string;
  }

  const { reading, rankings, title, colour }: Props = $props();
  const scored = $derived(rankings.filter(isScored));
  const places = $derived(meanRanks(scored));
</script>

{#if scored[0]}
  {const { source, items } = $derived(scored[0])}
  {const list = $derived((reading.designs.get(source) ?? [...reading.designs.values()][0])?.list)}
  <SlopeChart
    entries={items.map(({ item, truth }) => ({
      claim: reading.claim(source, item),
      truth,
      place: places.get(item)!,
    }))}
    unit={list?.unit ?? ''}
    titles={[
      list?.unit === '%' ? `How many believe it (${list.name})` : 'The real order',
      `${title}${scored.length > 1 ? `, mean place in ${scored.length} rankings` : ''}`,
    ]}
    {colour}
  />
{:else}
  <p class="aside">There is no valid ranking to draw.</p>
{/if}
