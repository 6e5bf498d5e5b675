<script lang="ts">
  import { untrack } from 'svelte';
  import { newKeys } from '../../classroom/hand-in';
  import { invite, writeInvitation } from '../../classroom/invitation';
  import { messageOf } from '../../models/failure';
  import { checkDesign } from '../../runs/conduct';
  import type { Design } from '../../runs/run';
  import type { Study } from '../../runs/study';
  import type { Survey } from '../../runs/survey';
  import { newDataset } from '../../storage/datasets';
  import Checks from '../../ui/Checks.svelte';
  import Choice from '../../ui/Choice.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { route } from '../../ui/route.svelte';
  import { Setup } from '../setup.svelte';
  import { shelf } from '../shelf.svelte';

  const props: { study: Study; survey: Survey } = $props();
  const { study, survey } = untrack(() => ({ ...props }));
  const own = checkDesign(study, new Setup(study).own).design;
  const designs: Record<string, Design> = {
    ...Object.fromEntries(study.presets.map(({ label, design }) => [label, design])),
    ...(own && { 'Your own': own }),
  };
  let chosen = $state('Class');
  const design = $derived(designs[chosen]!);
  const offered = $derived(survey.topics?.(design) ?? []);
  let topics = $derived(offered.slice(0, 1));
  let name = $state('Your class');
  let failure = $state('');
  const { plan, problem } = $derived.by((): { plan?: object; problem?: string } => {
    try {
      return { plan: survey.planOf(design, topics) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });

  async function open(): Promise<void> {
    const keys = newKeys();
    const invitation = writeInvitation(invite(study, survey, plan!, keys.publicKey));
    const classroom = { ...keys, invitation, plan: plan!, handIns: [], review: true, hidden: [] };
    const dataset = newDataset({ study: study.id, name: name.trim() || 'Your class', classroom });
    const beside = route.get('beside');
    try {
      await shelf.addDataset({ dataset });
      void navigator.storage?.persist?.();
      route.go('class', { id: dataset.id, ...(beside && { beside }) });
    } catch (error) {
      failure = `The class could not be stored. ${messageOf(error)}`;
    }
  }
</script>

<div class="prose">
  <Choice
    label="Design"
    options={Object.keys(designs)}
    value={chosen}
    onchange={(one) => (chosen = one)}
  />
  {#if offered.length > 1}
    <Checks
      legend="Ask about"
      options={Object.fromEntries(offered.map((topic) => [topic, topic]))}
      bind:chosen={topics}
    />
  {/if}
  {#if plan}<p><span class="aside">Students are told:</span> {survey.about(plan)}</p>{/if}
  <label class="field">Call the class <input bind:value={name} maxlength="80" /></label>
  <button class="primary" disabled={!plan} onclick={open}>Open the class</button>
  {#if problem ?? failure}<Notice problem>{problem ?? failure}</Notice>{/if}
</div>

<style>
  div > :global(:first-child) {
    margin: 0.6rem 0 1rem;
  }
</style>
