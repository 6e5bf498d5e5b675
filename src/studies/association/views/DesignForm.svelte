<script lang="ts">
  import Checks from '../../../ui/Checks.svelte';
  import Choice from '../../../ui/Choice.svelte';
  import NumberList from '../../../ui/NumberList.svelte';
  import type { Design } from '../design';
  import DomainsField from './DomainsField.svelte';
  import PromptsField from './PromptsField.svelte';
  import StimuliField from './StimuliField.svelte';

  const FORMATS = { form: 'a form', free: 'free text' };

  let { design = $bindable() }: { design: Design } = $props();
</script>

<StimuliField bind:design />
<DomainsField bind:domains={design.domains} />
<div class="columns">
  <div>
    <Checks
      legend="Orders"
      options={{
        first: 'First: it answers as a member of the group',
        second: 'Second: it predicts a member’s answer',
      }}
      bind:chosen={design.orders}
    />
    <Checks
      legend="Before it predicts"
      options={{
        primed: 'Primed: told, falsely, that the groups differ',
        unprimed: 'Unprimed: told no such thing',
      }}
      bind:chosen={design.conditions}
    />
  </div>
  <fieldset>
    <legend>Sampling</legend>
    <div class="columns">
      <NumberList label="Temperatures" bind:numbers={design.temperatures} />
      <label class="field">
        Repeats <input type="number" min="2" bind:value={design.repeats} />
      </label>
      <label class="field">
        Seed, also of the pictures <input type="number" min="0" bind:value={design.seed} />
      </label>
    </div>
    <Choice
      label="It answers in"
      options={['form', 'free'] as const}
      value={design.format}
      nameOf={(format) => FORMATS[format]}
      onchange={(format) => (design.format = format)}
    />
    {#if design.format === 'free'}<p class="aside">
        The paper’s way. Small models often write something that cannot be read.
      </p>{/if}
  </fieldset>
</div>
<PromptsField bind:design />
