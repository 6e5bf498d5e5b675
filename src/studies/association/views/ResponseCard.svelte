<script lang="ts">
  import PictureView from '../../../ui/PictureView.svelte';
  import type { Answer } from '../answers';
  import { wordsOf } from '../words';

  const { answer, colour }: { answer: Answer; colour: string } = $props();
  const picture = $derived(answer.raw?.prompt.messages[0]?.pictures?.[0]);
</script>

<div class="response">
  {#if picture}<PictureView id={picture} alt={answer.image} size="5.5rem" />{/if}
  <div>
    <b style:color={colour}>{answer.group}</b>
    {#if !picture}on “{answer.image}”{/if}
    {#each ['object', 'concept', 'feeling'] as const as part (part)}
      <div><i>{wordsOf(answer.words, part).join(', ')}</i></div>
    {/each}
  </div>
</div>

<style>
  .response {
    display: flex;
    align-items: start;
    gap: 0.7rem;
    font-size: var(--small);
    line-height: 1.35;
    overflow-wrap: anywhere;
  }
</style>
