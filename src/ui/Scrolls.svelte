<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Lets something wide scroll sideways, by keyboard too. */
  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scrolls" tabindex="0" role="group" aria-label={label}>{@render children()}</div>
