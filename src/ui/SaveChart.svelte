<script lang="ts">
  import type { Figure } from '../study/figure';
  import Notice from './Notice.svelte';
  import { saveFile } from './save';
  import { getSaving } from './saving';
  import { Task } from './task.svelte';

  const { figure }: { figure: Figure } = $props();
  const name = $derived(figure.question);
  const saving = getSaving();
  const task = new Task();

  async function save(kind: 'svg' | 'png'): Promise<void> {
    const [{ figureSvg }, { pngOf }, { FONT_FACES }] = await Promise.all([
      import('./figures/figure-file'),
      import('./figures/png'),
      import('../figures/typeface'),
    ]);
    const svg = new Blob([figureSvg(figure, figure.credit ?? saving.credit, FONT_FACES)], {
      type: 'image/svg+xml',
    });
    saveFile(`${name}.${kind}`, kind === 'svg' ? svg : await pngOf(svg));
  }
</script>

{#if saving.allowed}
  {#each ['svg', 'png'] as const as kind (kind)}
    <button
      aria-label="Save as {kind.toUpperCase()}: {name}"
      disabled={saving.draft}
      onclick={() => task.run(() => save(kind))}
    >
      {kind.toUpperCase()}
    </button>
  {/each}
{/if}
{#if task.problem}<Notice problem>The chart could not be saved. {task.problem}</Notice>{/if}

<style>
  button {
    padding: 0.1rem 0.5rem;
    border-color: transparent;
    color: var(--accent);
  }
</style>
