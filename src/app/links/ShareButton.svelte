<script lang="ts">
  import type { Study } from '../../runs/study';
  import type { SharedStudy } from '../../share/link';
  import Later from '../Later.svelte';

  interface Props {
    study: Study;
    label: string;
    disabled?: boolean;
    /** Asked when the button is pressed. */
    what: () => SharedStudy;
  }

  const { study, label, disabled = false, what }: Props = $props();
  let shared: SharedStudy | undefined = $state.raw();
</script>

<button {disabled} onclick={() => (shared = what())}>{label}</button>
{#if shared}
  <Later load={() => import('./ShareDialog.svelte')}>
    {#snippet children({ default: ShareDialog })}
      <ShareDialog {study} shared={shared!} onclose={() => (shared = undefined)} />
    {/snippet}
  </Later>
{/if}
