<script lang="ts">
  import { groupBy } from '../stats/grouping';
  import Dialog from './Dialog.svelte';
  import type { Evidence } from './evidence';
  import { count } from './format';
  import PromptView from './PromptView.svelte';

  const PAGE = 100;

  const { evidence, onclose }: { evidence: Evidence; onclose: () => void } = $props();
  let limit = $state(PAGE);
  const groups = $derived([
    ...groupBy(evidence.replies.slice(0, limit), ({ prompt }) => JSON.stringify(prompt)).values(),
  ]);
</script>

<Dialog title={evidence.title} {onclose}>
  {#if evidence.figure}<p>{evidence.figure}</p>{/if}
  <p class="aside">
    {count(evidence.replies.length, 'reply', 'replies')}. The words in italics are {evidence.replies.some(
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
  {#if limit < evidence.replies.length}
    <button onclick={() => (limit += PAGE)}>Show more</button>
  {/if}
  {#if evidence.frame}
    <details>
      <summary>The chat template around each prompt</summary>
      <pre>{evidence.frame}</pre>
    </details>
  {/if}
</Dialog>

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
