<script lang="ts">
  import { messageOf } from '../../../models/failure';
  import { getBench } from '../../../ui/bench';
  import Notice from '../../../ui/Notice.svelte';
  import { link } from '../../../ui/route.svelte';
  import type { Outline } from '../outline';

  const { onchange }: { onchange: (outline: Outline) => void } = $props();
  const bench = getBench();
  let problem = $state('');

  async function take(id: string): Promise<void> {
    problem = '';
    try {
      onchange(await bench.prepare<Outline>(id, {}));
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

<div class="row">
  {#each bench.tables as { id, name } (id)}
    <button onclick={() => take(id)}>Take the groups and items of {name}</button>
  {:else}
    <p class="aside">
      For real answers of your own, <a
        href={link('people', { from: 'file', study: 'stereotypes' })}
      >
        bring in a survey
      </a>, and take its groups and items here.
    </p>
  {/each}
</div>
{#if problem}<Notice problem>{problem}</Notice>{/if}
