<script lang="ts">
  import { CATALOGUE, findEntry, identityOf } from '../models/catalogue';
  import { bestFit } from '../models/device';
  import { messageOf } from '../models/failure';
  import { identify } from '../models/hosts';
  import type { Identity, Quantisation } from '../models/model';
  import Choice from '../ui/Choice.svelte';
  import { bytes } from '../ui/format';
  import Notice from '../ui/Notice.svelte';
  import { machine } from './machine.svelte';

  const ALL: Quantisation[] = ['8-bit', '4-bit', 'full'];
  const MODELS = CATALOGUE.filter(({ reads }) => reads !== 'embeddings');

  const { model, onchange }: { model: Identity; onchange: (model: Identity) => void } = $props();
  const entry = $derived(findEntry(model.id));
  let otherId = $state('');
  let problem = $state('');

  function choose(id: string): void {
    const chosen = findEntry(id);
    if (chosen)
      onchange(machine.placement ? bestFit(chosen, machine.placement) : identityOf(chosen));
  }

  async function look(id: string, quantisation: Quantisation): Promise<void> {
    try {
      onchange(await identify(id.trim(), quantisation, machine.hosts));
      problem = '';
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

<label class="field">
  Model
  <select value={model.id} onchange={(event) => choose(event.currentTarget.value)}>
    {#each MODELS as { id, reads, downloadBytes } (id)}
      <option value={id}>
        {id.split('/')[1]}: {reads === 'pictures' ? 'pictures and text' : 'text only'}, {bytes(
          downloadBytes,
        )}
      </option>
    {/each}
    {#if !entry}<option value={model.id}>{model.id}</option>{/if}
  </select>
</label>
{#if entry}
  <p class="aside">
    {entry.about} Licence: {entry.licence}.
    {#if !entry.tried}Inkblot has not yet been tried on these weights.{/if}
  </p>
{/if}
<Choice
  label="Precision"
  options={entry?.quantisations ?? ALL}
  value={model.quantisation}
  onchange={(quantisation) => look(model.id, quantisation)}
/>
<p class="aside">Four bits need less memory, but change the answers noticeably.</p>
<form onsubmit={(event) => (event.preventDefault(), look(otherId, model.quantisation))}>
  <label class="field">
    Or any other Hugging Face model
    <input bind:value={otherId} placeholder="owner/name" required />
  </label>
  <button>Use it</button>
</form>
{#if problem}<Notice problem>{problem}</Notice>{/if}

<style>
  p {
    margin: 0.3rem 0 0.7rem;
  }
  form {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: end;
    gap: 0.5rem;
  }
  form button {
    margin-bottom: 0.8rem;
  }
</style>
