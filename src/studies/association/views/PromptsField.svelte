<script lang="ts">
  import PromptFields from '../../../ui/PromptFields.svelte';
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

  const SLOTS =
    '{who} is the group asked about, {a} and {b} are both groups, {word} is the cue and {words} the response.';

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

<PromptFields bind:prompts={design.prompts} labels={LABELS} slots={SLOTS} {samples} />
