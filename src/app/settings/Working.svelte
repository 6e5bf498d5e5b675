<script lang="ts">
  import { lab } from '../lab.svelte';
  import { loadingWords } from '../loading-words';

  /** What to show unless a model is loading. */
  const props: { text: string; share?: number } = $props();
  const { text, share } = $derived(
    lab.activity.is === 'loading' ? loadingWords(lab.activity.model, lab.activity.progress) : props,
  );
</script>

<div class="row aside">
  <span>{text}</span>
  {#if lab.busy}<button onclick={() => lab.pause()}>Cancel</button>{/if}
</div>
<progress aria-label={props.text} {...share === undefined ? {} : { value: share }}></progress>
