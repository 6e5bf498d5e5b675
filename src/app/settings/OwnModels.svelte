<script lang="ts">
  import { findEntry, identityOf } from '../../models/catalogue';
  import { modelsIn } from '../../models/files/own-models';
  import { readPack } from '../../models/files/pack';
  import { type Identity, modelName, type Quantisation } from '../../models/model';
  import Choice from '../../ui/Choice.svelte';
  import FileButton from '../../ui/FileButton.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { Task } from '../../ui/task.svelte';
  import { explain } from '../advice';
  import { guard } from '../guard.svelte';
  import { lab } from '../lab.svelte';
  import { machine } from '../machine.svelte';
  import Working from './Working.svelte';
  import { lastModelOf } from '../../storage/drafts';
  import { STUDY_PAGES } from '../../studies/views';

  const task = new Task(explain);
  let precision: Quantisation = $state('8-bit');
  let stored: string[] = $state([]);

  async function take(files: Map<string, Blob>): Promise<void> {
    stored = [];
    const found = await modelsIn(files);
    machine.open(found);
    await lab.occupy(async (models) => {
      for (const { id, revision, engine } of found) {
        const entry = findEntry(id);
        const model: Identity = entry
          ? identityOf(entry, precision)
          : { id, revision, engine, quantisation: engine === 'onnx' ? '4-bit' : precision };
        await models(model);
        if (entry?.reads !== 'embeddings')
          for (const study of STUDY_PAGES) lastModelOf(study.id).write(model);
        stored.push(modelName(model));
      }
    });
    guard.keep(['rest']).catch(() => undefined);
  }

  function takeFolder(files: File[]): void {
    void task.run(() => take(new Map(files.map((file) => [file.webkitRelativePath, file]))));
  }
</script>

<Choice
  label="Keep it at"
  options={['8-bit', '4-bit', 'full'] as const}
  value={precision}
  onchange={(one) => (precision = one)}
/>
<p class="row">
  <FileButton
    label="Open a model pack"
    disabled={task.busy}
    onfile={(file) => task.run(async () => take(await readPack(file)))}
  />
  <FileButton
    label="Open a model’s folder"
    webkitdirectory
    disabled={task.busy}
    onfiles={takeFolder}
  />
</p>
{#each stored as name (name)}<Notice>
    {name} passed its check, and is now on this device.
  </Notice>{/each}
{#if task.busy}<Working text="Reading the files…" />{/if}
{#if task.problem}<Notice problem>{task.problem}</Notice>{/if}
