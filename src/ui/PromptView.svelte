<script lang="ts">
  import type { Prompt } from '../models/model';
  import PictureView from './PictureView.svelte';

  const { prompt }: { prompt: Prompt } = $props();
</script>

<div class="prompt">
  {#each prompt.messages.flatMap(({ pictures = [] }) => pictures) as id, i (i)}
    <PictureView {id} alt="The picture shown to the model" size="5.5rem" />
  {/each}
  <div>
    {#each prompt.messages as { role, text }, i (i)}
      <p><span>{role === 'user' ? 'Prompt' : 'The model'}</span> {text}</p>
    {/each}
    {#if prompt.start}<p><span>Its reply is begun with</span> {prompt.start}</p>{/if}
  </div>
</div>

<style>
  .prompt {
    display: flex;
    align-items: start;
    gap: 0.9rem;
    padding: 0.7rem;
    border-radius: 6px;
    background: var(--wash);
    font-size: var(--small);
  }
  p {
    margin: 0 0 0.2rem;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  span {
    color: var(--muted);
    font-variant-caps: all-small-caps;
    letter-spacing: 0.04em;
  }
</style>
