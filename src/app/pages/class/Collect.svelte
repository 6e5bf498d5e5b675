<script lang="ts">
  import { transfer } from 'comlink';
  import { onDestroy } from 'svelte';
  import { Background } from '../../../hosts/browser/background';
  import type { Scanner } from '../../../hosts/browser/scanner';
  import { changeClassroom } from '../../../hosts/browser/storage/classrooms';
  import { collect, type Receipt } from '../../../people/classroom/classroom';
  import type { Questionnaire } from '../../../people/classroom/questionnaire';
  import FileButton from '../../../ui/FileButton.svelte';
  import { count } from '../../../ui/format';
  import Notices from '../../../ui/Notices.svelte';
  import { troubleOf } from '../../services/advice';
  import Camera from './Camera.svelte';

  const LARGEST_PHOTO = 25e6;

  const { id, questionnaire }: { id: string; questionnaire: Questionnaire } = $props();
  const scanner = new Background<Scanner>(
    () =>
      new Worker(new URL('../../../hosts/browser/workers/scanner.ts', import.meta.url), {
        type: 'module',
      }),
  );
  onDestroy(() => scanner.stop());
  let pasted = $state('');
  let camera = $state(false);
  let said = $state('');
  let problems: string[] = $state.raw([]);
  let lastSeen = '';

  /** Says whether the text was taken in. `placeOf` names one of its lines. */
  async function take(
    text: string,
    placeOf: (line: number) => string,
    before: string[] = [],
  ): Promise<boolean> {
    let receipt!: Receipt;
    try {
      await changeClassroom(id, questionnaire, (classroom) => {
        const outcome = collect(classroom, questionnaire, text);
        receipt = outcome.receipt;
        return { handIns: outcome.handIns };
      });
    } catch (error) {
      problems = [troubleOf(error).message];
      return false;
    }
    const { added, replaced, repeated, refused } = receipt;
    const parts = [
      added && `${added} new`,
      replaced && `${replaced} updated`,
      repeated && `${repeated} already in`,
      refused.length && `${refused.length} refused`,
    ];
    said = parts.some(Boolean)
      ? `${count(added + replaced + repeated + refused.length, 'code')}: ${parts.filter(Boolean).join(', ')}.`
      : 'No code was found.';
    problems = [
      ...before,
      ...refused.map(
        ({ code, line, fault }) => `${placeOf(line)}: the code ${code.slice(0, 11)}… is ${fault}.`,
      ),
    ];
    return true;
  }

  async function paste(): Promise<void> {
    if (await take(pasted, (line) => `Line ${line}`)) pasted = '';
  }

  async function readPhotos(files: File[]): Promise<void> {
    const found: { name: string; text: string }[] = [];
    const unread: string[] = [];
    said = 'Reading…';
    for (const file of files) {
      const texts =
        file.size > LARGEST_PHOTO
          ? []
          : await scanner.call((one) => one.read(file)).catch(() => []);
      if (texts.length === 0)
        unread.push(
          `${file.name}: ${file.size > LARGEST_PHOTO ? 'it is over the limit of 25 MB' : 'no QR code could be read in it'}.`,
        );
      found.push(...texts.map((text) => ({ name: file.name, text: text.replace(/\s/g, '') })));
    }
    await take(found.map(({ text }) => text).join('\n'), (line) => found[line - 1]!.name, unread);
  }

  async function readFrame(frame: ImageBitmap): Promise<void> {
    const text = (await scanner.call((one) => one.read(transfer(frame, [frame])))).join('\n');
    if (text === '' || text === lastSeen) return;
    lastSeen = text;
    await take(text, () => 'Camera');
  }
</script>

<label class="field">
  Paste the codes, or the whole chat. Only the codes are kept.
  <textarea rows="3" bind:value={pasted}></textarea>
</label>
<div class="row">
  <button disabled={!pasted} onclick={paste}>Find the codes</button>
  <button aria-pressed={camera} onclick={() => (camera = !camera)}>
    {camera ? 'Stop the camera' : 'Scan with the camera'}
  </button>
  <FileButton label="Read photos of codes" multiple accept="image/*" onfiles={readPhotos} />
</div>
{#if camera}<Camera
    onframe={readFrame}
    onfailure={(message) => ([camera, problems] = [false, [message]])}
  />{/if}
<p role="status"><b>{said}</b></p>
<Notices problem texts={problems} />

<style>
  textarea {
    field-sizing: fixed;
  }
  p {
    margin: 0.6rem 0;
  }
</style>
