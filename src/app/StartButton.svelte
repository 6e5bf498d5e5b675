<script lang="ts">
  import type { Snippet } from 'svelte';
  import Notices from '../ui/Notices.svelte';
  import { link } from '../ui/route.svelte';
  import { lab } from './lab.svelte';
  import { machine } from './machine.svelte';
  import type { Setup } from './setup.svelte';

  const { setup, label, children }: { setup: Setup; label?: string; children?: Snippet } = $props();
  const served = $derived(setup.model?.engine === 'endpoint');
  const problems = $derived(setup.failure ? [setup.failure] : setup.problems);
</script>

<div class="row">
  <button
    class="primary"
    disabled={lab.busy || !setup.model || setup.problems.length > 0}
    onclick={() => setup.start()}
  >
    {label ?? (served ? 'Run it on the server' : 'Run it on this device')}
  </button>
  {@render children?.()}
</div>
<p class="aside">
  {setup.cost()}
  {#if !served && machine.device && machine.device.gpu !== 'hardware' && machine.placement?.backend === 'wasm'}
    This browser offers no usable WebGPU, so the model runs on the processor, which is slower.
    <a href={link('settings')}>What helps</a>
  {/if}
</p>
<Notices problem texts={problems} />

<style>
  p {
    max-width: var(--measure);
    margin: 0.5rem 0 0;
    line-height: 1.35;
  }
</style>
