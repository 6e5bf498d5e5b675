<script lang="ts">
  import type { Claim } from '../design';

  const { claim }: { claim: Pick<Claim, 'name' | 'text' | 'standing'> } = $props();
</script>

<b>{claim.name}</b>
{#if claim.standing}<span class={['standing', { untrue: claim.standing === 'false' }]}>
    {claim.standing}
  </span>{/if}

<style>
  .standing {
    padding: 0 0.35em;
    border: 1px solid;
    border-radius: 3px;
    color: var(--muted);
    font-size: 0.78em;
    white-space: nowrap;
  }
  .untrue {
    color: var(--problem);
  }
</style>
