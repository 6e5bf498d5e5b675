<script lang="ts">
  import { link } from '../../../ui/route.svelte';
  import type { Setup } from '../../services/setup.svelte';
  import type { ChosenDesign } from './chosen-design.svelte';

  const { chosen, setup }: { chosen: ChosenDesign; setup: Setup } = $props();
  const name = $derived(chosen.own?.name);
</script>

<div class="row">
  <label class="field">
    Name of this design
    <input
      name="design-name"
      autocomplete="off"
      value={name ?? ''}
      disabled={name === undefined}
      maxlength="80"
      onchange={({ currentTarget: { value } }) => chosen.rename(value.trim() || name!)}
    />
  </label>
  <p class="aside">
    {#if setup.design.confidential}
      It rests on confidential data, so it is not saved.
    {:else}
      {name === undefined ? 'Change anything, and it is saved' : 'It is saved as you type,'} under
      <a href={link('designs')}>Your designs</a>.
      {#if setup.study.personal?.(setup.design)}The people’s answers in it are left out.{/if}
    {/if}
  </p>
</div>

<style>
  .row {
    align-items: end;
    gap: 0 1rem;
    margin-bottom: 0.6rem;
  }
  label {
    flex: 0 1 20rem;
  }
  input:disabled {
    background: var(--wash);
  }
  p {
    flex: 1 1 16rem;
    margin: 0 0 1rem;
  }
</style>
