<script lang="ts">
  import { groupBy } from '../stats/grouping';
  import type { Evidence } from './evidence';
  import { count } from './format';
  import PromptView from './PromptView.svelte';

  const PAGE = 100;

  const { evidence, onclose }: { evidence: Evidence; onclose: () => void } = $props();
  const id = $props.id();
  let limit = $state(PAGE);
  const groups = $derived([
    ...groupBy(evidence.replies.slice(0, limit), ({ prompt }) => JSON.stringify(prompt)).values(),
  ]);
</script>

<dialog aria-labelledby={id} closedby="any" {onclose} {@attach (dialog) => dialog.showModal()}>
  <form method="dialog">
    <h2 {id}>{evidence.title}</h2>
    <button>Close</button>
  </form>
  {#if evidence.figure}<p>{evidence.figure}</p>{/if}
  <p class="aside">
    {count(evidence.replies.length, 'reply', 'replies')}. The words in italics are the model’s, not
    ours.
  </p>
  {#each groups as replies, i (i)}
    {#if replies[0]?.prompt}<PromptView prompt={replies[0].prompt} />{/if}
    <ul>
      {#each replies as { text, remark }, j (j)}
        <li>
          <i>{text}</i>
          {#if remark}<span class="aside">{remark}</span>{/if}
        </li>
      {/each}
    </ul>
  {/each}
  {#if limit < evidence.replies.length}
    <button onclick={() => (limit += PAGE)}>Show more</button>
  {/if}
  {#if evidence.frame}
    <details>
      <summary>The chat template around each prompt</summary>
      <pre>{evidence.frame}</pre>
    </details>
  {/if}
</dialog>

<style>
  dialog {
    width: min(48rem, 94vw);
    max-width: none;
    max-height: 86vh;
    padding: 0 1.4rem 1.4rem;
    border: 1px solid var(--rule);
    border-radius: 8px;
    background: var(--paper);
    color: inherit;
    overflow-wrap: anywhere;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }
  form {
    position: sticky;
    top: 0;
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 1rem;
    padding: 1.2rem 0 0.5rem;
    background: var(--paper);
  }
  form button {
    flex: none;
  }
  h2 {
    margin: 0;
    font-size: 1.2rem;
  }
  ul {
    padding-left: 1.2rem;
    font-size: var(--small);
  }
  li {
    margin-bottom: 0.25rem;
  }
  pre {
    white-space: pre-wrap;
    font-size: 0.8rem;
  }
</style>
