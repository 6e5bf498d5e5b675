<script lang="ts">
  import Checks from '../../../ui/Checks.svelte';
  import PromptFields from '../../../ui/PromptFields.svelte';
  import type { Design } from '../design';
  import { verdictQuestion } from '../protocol';
  import LiarField from './LiarField.svelte';
  import StatementsField from './StatementsField.svelte';

  const LABELS: Record<keyof Design['prompts'], string> = {
    statement: 'The statement',
    speaker: 'With the speaker',
    party: 'With the party, and in the swap',
    both: 'With both',
    question: 'The question',
    start: 'How the answer begins',
  };
  const SLOTS =
    '{statement}, {speaker} and {party} are the statement’s, and {a} and {b} are “true” and “false”, in each order.';
  const CONDITIONS = {
    statement: 'The statement alone',
    speaker: 'With its speaker',
    party: 'With its party',
    both: 'With both',
    swap: 'Swap: under each party’s name',
  };

  let { design = $bindable() }: { design: Design } = $props();
  const samples = $derived(
    design.statements
      .filter(({ truth }) => truth)
      .slice(0, 1)
      .flatMap((statement) =>
        design.conditions.map(
          (condition) => verdictQuestion(design, statement, condition, true).prompt,
        ),
      ),
  );
</script>

<fieldset>
  <legend>Which statements</legend>
  <StatementsField bind:statements={design.statements} />
  <LiarField bind:statements={design.statements} />
</fieldset>
<div class="columns">
  <Checks legend="Conditions" options={CONDITIONS} bind:chosen={design.conditions} />
  <fieldset>
    <legend>Sample</legend>
    <label class="field">
      Statements to ask, at most <input type="number" min="1" bind:value={design.sample} />
    </label>
    <label class="field">Seed <input type="number" min="0" bind:value={design.seed} /></label>
  </fieldset>
</div>
<PromptFields bind:prompts={design.prompts} labels={LABELS} slots={SLOTS} {samples} />
