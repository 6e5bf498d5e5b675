<script lang="ts">
  import { messageOf } from '../../../models/failure';
  import { getBench } from '../../../ui/bench';
  import Choice from '../../../ui/Choice.svelte';
  import FileButton from '../../../ui/FileButton.svelte';
  import { count } from '../../../ui/format';
  import Notice from '../../../ui/Notice.svelte';
  import type { OwnScale } from '../own-scale';
  import type { Scale } from '../scale';
  import { DENSITIES, type Settings } from '../settings';

  const {
    scale,
    own,
    onchange,
  }: { scale: Scale; own: boolean; onchange: (fitted?: OwnScale) => void } = $props();
  const bench = getBench();
  let file: File | undefined;
  let settings: Settings = $state.raw({ density: 'normal', weights: 'use' });
  let progress: number | undefined = $state();
  let warnings: string[] = $state.raw([]);
  let problem = $state('');

  async function fit(changes: Partial<Settings>, chosen = file): Promise<void> {
    [file, settings] = [chosen, { ...settings, ...changes }];
    if (!file) return;
    [progress, problem, warnings] = [0, '', []];
    try {
      const fitted = await bench.prepare<OwnScale>(file, settings, (share) => {
        if (progress !== undefined) progress = share;
      });
      warnings = fitted.warnings;
      onchange(fitted);
    } catch (error) {
      problem = `${file.name}: ${messageOf(error).replace(`${file.name}: `, '')}`;
    } finally {
      progress = undefined;
    }
  }
</script>

<fieldset disabled={progress !== undefined}>
  <legend>The scale</legend>
  <p class="aside">
    <b>
      {scale.name}: {count(scale.people, 'person', 'people')}, {count(scale.items.length, 'item')}.
    </b>
    For a scale of your own, load a survey or roll-call table: a row a person, a column a yes-or-no item,
    and party and weight if you have them.
  </p>
  <div class="row">
    <FileButton label="Fit a scale to a table" onfile={(chosen) => fit({}, chosen)} />
    {#if own}<button onclick={() => (([file, warnings] = [undefined, []]), onchange())}>
        Use CCES 2018
      </button>{/if}
    <Choice
      label="Density"
      options={DENSITIES}
      nameOf={(name) => (name === 'normal' ? name : 're-estimated')}
      value={settings.density}
      onchange={(density) => fit({ density })}
    />
    <Choice
      label="Weights"
      options={['use', 'ignore'] as const}
      value={settings.weights}
      onchange={(weights) => fit({ weights })}
    />
    <label class="check">
      High group
      <input
        placeholder="Republican"
        onchange={(event) => fit({ high: event.currentTarget.value.trim() || undefined })}
      />
    </label>
  </div>
  {#if progress !== undefined}<progress aria-label="Fitting the scale" value={progress}
    ></progress>{/if}
  {#if problem}<Notice problem>{problem}</Notice>{/if}
  {#each warnings as warning (warning)}<Notice>{warning}</Notice>{/each}
</fieldset>

<style>
  p {
    margin: 0 0 0.5rem;
  }
  .check {
    white-space: nowrap;
  }
  .check input {
    max-width: 9rem;
  }
</style>
