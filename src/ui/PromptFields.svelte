<script lang="ts" generics="K extends string">
  import type { Prompt } from '../models/model';
  import PromptView from './PromptView.svelte';

  interface Props {
    prompts: Record<K, string>;
    labels: Record<K, string>;
    /** What the slots in braces stand for. */
    slots: string;
    /** Some prompts as the model will get them. */
    samples: Prompt[];
  }

  let { prompts = $bindable(), labels, slots, samples }: Props = $props();
</script>

<details>
  <summary>The prompts</summary>
  <p class="aside">{slots}</p>
  <div class="prompts">
    {#each Object.keys(labels) as K[] as key (key)}
      <label class="field">{labels[key]} <textarea bind:value={prompts[key]}></textarea></label>
    {/each}
  </div>
  <div class="prompts">
    {#each samples as prompt, i (i)}<PromptView {prompt} />{/each}
  </div>
</details>

<style>
  details {
    margin-bottom: 1rem;
  }
  .prompts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
    align-items: start;
    gap: 0.3rem 1rem;
  }
</style>
