<script lang="ts">
  import { encode } from 'uqr';
  import Notice from './Notice.svelte';

  const { text, label }: { text: string; label: string } = $props();
  const code = $derived.by(() => {
    try {
      const { data, size } = encode(text, { ecc: 'L', boostEcc: true, border: 3 });
      return {
        size,
        path: data
          .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')))
          .join(''),
      };
    } catch {
      return undefined;
    }
  });
</script>

{#if code}
  <!-- Black on white in a dark theme too, since not every camera reads the reverse. -->
  <svg
    viewBox="0 0 {code.size} {code.size}"
    role="img"
    aria-label={label}
    shape-rendering="crispEdges"
  >
    <rect width="100%" height="100%" fill="#fff" />
    <path d={code.path} fill="#000" />
  </svg>
{:else}
  <Notice problem>This is too long for a QR code. Copy it as text instead.</Notice>
{/if}

<style>
  svg {
    display: block;
    width: min(100%, 72vh);
  }
</style>
