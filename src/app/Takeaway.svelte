<script lang="ts">
  import * as v from 'valibot';
  import { messageOf } from '../models/failure';
  import type { Study } from '../runs/study';
  import { findingsSheet } from '../tables/findings';
  import Notice from '../ui/Notice.svelte';
  import { saveCsv, saveFile } from '../ui/save';
  import type { Shown } from '../ui/study-view';
  import { addressOf, type Member } from './comparison.svelte';
  import { archivist } from './workers';

  const {
    study,
    shown,
    members,
    settings,
  }: { study: Study; shown: Shown; members: Member[]; settings: object } = $props();
  let problem = $state('');
  let allowed = $state(false);
  const personal = $derived(
    !shown.confidential &&
      members.some(({ run }) => {
        const design = v.safeParse(study.design, run.design);
        return design.success && study.personal?.(design.output);
      }),
  );

  async function saveRun(member: Member): Promise<void> {
    try {
      saveFile(
        `${study.id} ${member.run.name}.inkblot`,
        await archivist.call((analyst) => analyst.runFile(addressOf(member))),
      );
    } catch (error) {
      problem = messageOf(error);
    }
  }
</script>

<section>
  <h2>Check the numbers</h2>
  {#if shown.confidential}
    <p class="aside">
      Some of this is confidential, so only the findings can be saved. None is about a single
      respondent.
    </p>
  {:else if personal}
    <label class="check">
      <input type="checkbox" bind:checked={allowed} />
      A run here holds real people’s own answers. Let them into the files that I save.
    </label>
  {/if}
  <fieldset class="row" disabled={personal && !allowed}>
    <button
      disabled={shown.draft}
      onclick={() =>
        saveCsv(`${study.id} findings`, findingsSheet(shown.results.findings, study.keys))}
    >
      Findings (CSV)
    </button>
    {#if !shown.confidential}<button
        onclick={() => saveCsv(`${study.id} answers`, study.answerSheet(shown.results))}
      >
        Answers (CSV)
      </button>{/if}
    {#if Object.keys(settings).length > 0}
      <button
        onclick={() => saveFile(`${study.id} settings.json`, new Blob([JSON.stringify(settings)]))}
      >
        Settings (JSON)
      </button>
    {/if}
    {#each members.filter(({ run }) => !run.design.confidential) as member (member.key)}
      <button onclick={() => saveRun(member)}>Run file of {member.run.name}</button>
    {/each}
  </fieldset>
  {#if problem}<Notice problem>{problem}</Notice>{/if}
  {#each members as { key, run } (key)}
    {#if run.manifest.command}
      <p class="aside">{run.name} was recorded with <code>{run.manifest.command}</code></p>
    {/if}
  {/each}
</section>

<style>
  code {
    font-size: 0.85em;
    overflow-wrap: anywhere;
  }
</style>
