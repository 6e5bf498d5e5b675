<script lang="ts">
  import Notice from './Notice.svelte';

  /** A longer list is folded, so that it does not push the rest of the page out of sight. */
  const SHOWN = 5;

  const { texts, problem = false }: { texts: string[]; problem?: boolean } = $props();
  const first = $derived(texts.length > SHOWN ? texts.slice(0, SHOWN - 1) : texts);
  const rest = $derived(texts.slice(first.length));
</script>

{#each first as text, i (i)}<Notice {problem}>{text}</Notice>{/each}
{#if rest.length > 0}
  <Notice {problem}>
    <details>
      <summary>{rest.length} more {problem ? 'problems' : 'notes'}</summary>
      <ul>
        {#each rest as text, i (i)}<li>{text}</li>{/each}
      </ul>
    </details>
  </Notice>
{/if}
