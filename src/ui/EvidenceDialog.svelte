<script lang="ts">
  import { onDestroy } from 'svelte';
  import { groupBy } from '../stats/grouping';
  import Dialog from './Dialog.svelte';
  import { opened } from './evidence';
  import { count } from './format';
  import PromptView from './PromptView.svelte';

  const PAGE = 100;

  let limit = $state(PAGE);
  const groups = $derived([
    ...groupBy($opened?.replies.slice(0, limit) ?? [], ({ prompt }) =>
      JSON.stringify(prompt),
    ).values(),
  ]);

  function close(): void {
    opened.set(undefined);
    limit = PAGE;
  }
  onDestroy(close);
</script>

{#if $opened}
  <Dialog title={$opened.title} onclose={close}>
    {#if $opened.figure}<p>{$opened.figure}</p>{/if}
    <p class="aside">
      {count($opened.replies.length, 'reply', 'replies')}. The words in italics are {$opened.replies.some(
        ({ prompt }) => prompt,
      )
        ? 'the model’s'
        : 'the respondents’'}, not ours.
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
    {#if limit < $opened.replies.length}
      <button onclick={() => (limit += PAGE)}>Show more</button>
    {/if}
    {#if $opened.frame}
      <details>
        <summary>The chat template around each prompt</summary>
        <pre>{$opened.frame}</pre>
      </details>
    {/if}
  </Dialog>
{/if}

<style>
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
