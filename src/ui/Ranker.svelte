<script lang="ts" generics="T extends { id: string; name: string }">
  import { type Snippet, tick } from 'svelte';

  let {
    items = $bindable(),
    label,
    row,
  }: { items: T[]; label: string; row: Snippet<[T]> } = $props();
  let list: HTMLElement;
  let dragged: T | undefined = $state.raw();
  let said = $state('');

  function move(item: T, to: number): void {
    const from = items.findIndex(({ id }) => id === item.id);
    if (to < 0 || to >= items.length || to === from) return;
    const focused = document.activeElement as HTMLElement | null;
    items = items.toSpliced(from, 1).toSpliced(to, 0, item);
    said = `${item.name} is now at place ${to + 1} of ${items.length}.`;
    // An element loses the focus when it is moved.
    void tick().then(() => focused?.focus({ preventScroll: dragged !== undefined }));
  }

  function drag({ clientY }: PointerEvent): void {
    if (!dragged) return;
    const below = [...list.children].findIndex(
      (child) => clientY < child.getBoundingClientRect().bottom,
    );
    move(dragged, below < 0 ? items.length - 1 : below);
  }

  function press(event: KeyboardEvent, item: T, at: number): void {
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    move(item, to);
  }
</script>

<svelte:window
  onpointermove={drag}
  onpointerup={() => (dragged = undefined)}
  onpointercancel={() => (dragged = undefined)}
/>

<p class="aside">
  Drag an entry by its number, use its arrows, or choose its number and press the arrow keys.
</p>
<ol bind:this={list} aria-label={label}>
  {#each items as item, i (item.id)}
    <li class={{ dragged: item.id === dragged?.id }}>
      <button
        type="button"
        class="handle"
        aria-label="Move {item.name}, at place {i + 1}"
        onpointerdown={() => (dragged = item)}
        onkeydown={(event) => press(event, item, i)}
      >
        ⠿ {i + 1}
      </button>
      <span>{@render row(item)}</span>
      <button
        type="button"
        tabindex="-1"
        aria-label="{item.name} up"
        onclick={() => move(item, i - 1)}
      >
        ↑
      </button>
      <button
        type="button"
        tabindex="-1"
        aria-label="{item.name} down"
        onclick={() => move(item, i + 1)}
      >
        ↓
      </button>
    </li>
  {/each}
</ol>
<div class="unseen" aria-live="polite">{said}</div>

<style>
  ol {
    margin: 0 0 0.8rem;
    padding: 0;
    font-size: var(--small);
    user-select: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.2rem 0;
    border-top: 1px solid var(--rule);
  }
  .dragged {
    background: var(--faint);
  }
  span {
    flex: 1;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  button {
    padding-inline: 0.55rem;
  }
  .handle {
    width: 3.4rem;
    white-space: nowrap;
    cursor: grab;
    touch-action: none;
  }
</style>
