<script lang="ts">
  import FileButton from '../../../ui/FileButton.svelte';
  import { count } from '../../../ui/format';
  import Notice from '../../../ui/Notice.svelte';
  import { saveFile } from '../../../ui/save';
  import { Task } from '../../../ui/task.svelte';
  import { explain } from '../../services/advice';
  import { getServices } from '../../services/services';

  const { onrestored }: { onrestored: () => void } = $props();
  const { store, runFiles } = getServices();
  const task = new Task(explain);
  let said = $state('');

  async function save(): Promise<void> {
    await store.open();
    const file = await runFiles.call((worker) => worker.backup());
    saveFile(`inkblot backup ${new Date().toISOString().slice(0, 10)}.zip`, file);
  }

  async function restore(file: File): Promise<void> {
    said = '';
    await store.open();
    const { added, advanced, present } = await runFiles.call((worker) => worker.restore(file));
    said = [
      `Restored ${count(added, 'run, design, plan, survey or class', 'runs, designs, plans, surveys and classes')}.`,
      advanced > 0 &&
        `The backup had more answers for ${advanced} of those here, and they were added.`,
      present > 0 && `It had nothing new for ${present}.`,
    ]
      .filter(Boolean)
      .join(' ');
    onrestored();
  }
</script>

<p>
  One file with every run, survey, class, picture, design and plan of your own, but no model. It
  holds people’s answers and the keys to your classes, so keep it to yourself.
</p>
<p class="row">
  <button disabled={task.busy} onclick={() => task.run(save)}>Save a backup</button>
  <FileButton
    label="Restore a backup"
    disabled={task.busy}
    onfile={(file) => task.run(() => restore(file))}
  />
</p>
{#if said}<Notice>{said}</Notice>{/if}
{#if task.problem}<Notice problem>{task.problem}</Notice>{/if}
