<script lang="ts">
  import { changeClassroom } from '../../../hosts/browser/storage/classrooms';
  import type { Dataset } from '../../../hosts/browser/storage/datasets';
  import { type Classroom, isWaiting, writtenIn } from '../../../people/classroom/classroom';
  import { count } from '../../../ui/format';
  import { restored } from '../../../people/classroom/hiding';
  import type { Questionnaire } from '../../../people/classroom/questionnaire';
  import { type Study } from '../../../study/study';
  import Notice from '../../../ui/Notice.svelte';
  import { Task } from '../../../ui/task.svelte';
  import { getServices } from '../../services/services';
  import { hideWord } from './hide-word';

  const {
    dataset,
    study,
    questionnaire,
  }: { dataset: Dataset; study: Study; questionnaire: Questionnaire } = $props();
  const services = getServices();
  const { id } = $derived(dataset);
  const classroom = $derived(dataset.classroom!);
  const task = new Task();
  /** What was hidden on this page, with the class as it was. Only here can that be taken back. */
  let undoable: { word: string; before: Classroom }[] = $state.raw([]);
  let open = $state(false);
  const waiting = $derived(classroom.handIns.filter((handIn) => isWaiting(classroom, handIn)));
  const wordsOf = (some: Classroom['handIns']): string[] =>
    [...new Set(some.flatMap(writtenIn))].sort();
  const through = $derived(
    wordsOf(classroom.handIns.filter((handIn) => !waiting.includes(handIn))),
  );
  const unread = $derived(wordsOf(waiting).filter((word) => !through.includes(word)));

  async function hide(word: string): Promise<void> {
    const before = classroom;
    await hideWord(services, study, dataset, word);
    undoable = [...undoable, { word, before }];
  }

  async function undo(): Promise<void> {
    const { word, before } = undoable.at(-1)!;
    undoable = undoable.slice(0, -1);
    await changeClassroom(id, questionnaire, (now) => restored(now, before, word));
  }

  /** Only those on the screen: another may have come in meanwhile. */
  function letThrough(): Promise<void> {
    const shown = new Map(waiting.map(({ seed, revision }) => [seed, revision]));
    return changeClassroom(id, questionnaire, ({ handIns }) => ({
      handIns: handIns.map((handIn) =>
        shown.get(handIn.seed) === handIn.revision ? { ...handIn, read: true } : handIn,
      ),
    }));
  }
</script>

{#snippet words(some: string[])}
  <div class="words">
    {#each some as word (word)}
      <button
        aria-label="Hide {word}"
        disabled={task.busy}
        onclick={() => task.run(() => hide(word))}
      >
        {word}
      </button>
    {/each}
  </div>
{/snippet}

{#if unread.length + through.length + undoable.length > 0}
  <details bind:open>
    <summary>
      <b>
        {waiting.length > 0
          ? `${count(waiting.length, 'hand-in')} waiting to be read`
          : 'The written answers'}
      </b>
      (open this away from the projector)
    </summary>
    {#if open}
      <p class="aside">
        Choose a word to erase it from this class, its runs and its later codes. They are in
        alphabetical order, so that none can be traced.
      </p>
      {#if undoable.length > 0}
        <button disabled={task.busy} onclick={() => task.run(undo)}>
          Bring back “{undoable.at(-1)!.word}”
        </button>
      {/if}
      {#if task.problem}<Notice problem>{task.problem}</Notice>{/if}
      {#if waiting.length > 0}
        {@render words(unread)}
        <button class="primary" onclick={letThrough}>Show the rest in the charts</button>
      {/if}
      {@render words(through)}
      <label class="check">
        <input
          type="checkbox"
          checked={classroom.review}
          onchange={({ currentTarget: { checked } }) =>
            changeClassroom(id, questionnaire, () => ({ review: checked }))}
        />
        Hold written answers until I have read them
      </label>
    {/if}
  </details>
{/if}

<style>
  .words {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
    margin: 0.7rem 0;
  }
  p {
    margin: 0.2rem 0;
  }
</style>
