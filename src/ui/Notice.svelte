<script lang="ts">
  import type { Snippet } from 'svelte';

  const { problem = false, children }: { problem?: boolean; children: Snippet } = $props();
</script>

<div class={{ problem }} role={problem ? 'alert' : 'status'}>{@render children()}</div>

<style>
  div {
    max-width: var(--measure);
    margin: 0.7rem 0;
    padding: 0.5rem 0.9rem;
    border-left: 3px solid var(--muted);
    background: var(--wash);
    font-size: var(--small);
    overflow-wrap: anywhere;
  }
  .problem {
    border-color: var(--problem);
  }
</style>
