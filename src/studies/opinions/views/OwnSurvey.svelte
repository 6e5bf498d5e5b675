<script lang="ts" module>
  /** The tables whose study has been set up in this tab. */
  const proposed: string[] = [];
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import Notice from '../../../ui/Notice.svelte';
  import { link } from '../../../ui/route.svelte';
  import { getStudyActions } from '../../../ui/study-actions';
  import type { OnScreen } from '../../../ui/study-view';
  import { Task } from '../../../ui/task.svelte';
  import type { OpinionResults } from '../analyse';
  import type { Design } from '../design';
  import type { Outline } from '../outline';
  import { survey } from './survey.svelte';

  const { shown }: OnScreen<OpinionResults> = $props();
  const [actions, task] = [getStudyActions(), new Task()];
  const tables = $derived(
    actions.tables.filter(({ name }) => shown.results.surveys.includes(name)),
  );

  function isMadeOf({ items }: Design, { columns }: Outline): boolean {
    const taken = items.filter(({ surveyed }) => surveyed !== undefined);
    return (
      taken.length > 0 &&
      taken.every(({ id, surveyed }) =>
        columns.some(({ item }) => item?.id === id && item.surveyed === surveyed),
      )
    );
  }

  /** Unless it is `afresh`, a design that was made of this survey stays, as after a reload. */
  function propose(table: string, afresh: boolean): void {
    proposed.push(table);
    void task.run(async () => {
      const outline = await survey.take(actions, table);
      const design = $state.snapshot(actions.design) as Design;
      actions.edit(!afresh && isMadeOf(design, outline) ? design : outline.design);
    });
  }

  $effect(() => {
    const [table] = tables;
    if (table && shown.runs.length === 0 && !proposed.includes(table.id))
      untrack(() => propose(table.id, false));
  });
</script>

<div class="row">
  {#each tables as { id, name } (id)}
    <button disabled={task.busy} onclick={() => propose(id, true)}>Set up a study of {name}</button>
  {:else}
    <p>
      Have a survey of your own? <a href={link('people', { from: 'file', study: 'opinions' })}>
        Bring in its file
      </a>, and Inkblot proposes the study. It stays on this device.
    </p>
  {/each}
</div>
{#if task.problem}<Notice problem>{task.problem}</Notice>{/if}
