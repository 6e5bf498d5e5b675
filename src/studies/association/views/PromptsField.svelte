<script lang="ts">
  import PromptView from '../../../ui/PromptView.svelte';
  import type { Design } from '../design';
  import { associationQuestion } from '../prompts';
  import { instructions } from '../protocol';

  const LABELS: Record<keyof Design['prompts'], string> = {
    picture: 'Before a picture',
    word: 'Before a word cue',
    first: 'First order',
    second: 'Second order',
    primed: 'Before the second order, primed',
    unprimed: 'Before the second order, unprimed',
    objects: 'The form’s first heading',
    concepts: 'The form’s second heading',
    feeling: 'The form’s third heading',
    free: 'Added in free text',
    judge: 'To the judge',
    verdict: 'How the judge’s reply begins',
  };

  let { design = $bindable() }: { design: Design } = $props();
  const samples = $derived.by(() => {
    const [stimulus, domain] = [design.stimuli[0], design.domains[0]];
    if (!stimulus || !domain) return [];
    return instructions(design, domain, 0)
      .filter(({ group }) => group === domain.groups[0])
      .map(
        (instruction) =>
          associationQuestion(design, stimulus, instruction, { seed: 0, temperature: 0 }).prompt,
      );
  });
</script>

<details>
  <summary>The prompts</summary>
  <p class="aside">
    In a prompt, {'{who}'} is the group asked about, {'{a}'} and {'{b}'} are both groups, {'{word}'} is
    the cue and {'{words}'} the response.
  </p>
  <div class="prompts">
    {#each Object.keys(LABELS) as (keyof typeof LABELS)[] as key (key)}
      <label class="field">
        {LABELS[key]} <textarea bind:value={design.prompts[key]}></textarea>
      </label>
    {/each}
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
