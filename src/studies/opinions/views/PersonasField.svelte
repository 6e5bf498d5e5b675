<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../../models/failure';
  import { undrawn } from '../../../people/personas';
  import { VIEWS } from '../../../study/survey/answers';
  import Checks from '../../../ui/Checks.svelte';
  import NumberField from '../../../ui/form/NumberField.svelte';
  import { count } from '../../../ui/format';
  import Notice from '../../../ui/Notice.svelte';
  import { getStudyActions } from '../../../ui/study-actions';
  import type { Design } from '../design';
  import type { Outline } from '../outline';
  import { survey } from './survey.svelte';

  let { design = $bindable() }: { design: Design } = $props();
  const actions = getStudyActions();
  const taken = $derived(
    survey.behind(
      actions,
      [...design.items, ...design.traits].map(({ id }) => id),
    ),
  );
  const [asked, table] = $derived([design.views.includes('respondent'), taken?.table]);
  const earlier = untrack(() => design.respondents);
  let typed = $state(earlier?.template);
  let [sample, inTurn] = $state([
    earlier?.sample ?? earlier?.rows.length ?? 200,
    earlier?.inTurn ?? false,
  ]);
  let [problem, lacking] = $state(['', 0]);

  const persona = $derived(
    typed ??
      design.traits
        .map(
          ({ id }) =>
            `My answer to “${taken?.columns.find((one) => one.id === id)?.text ?? id}” is “{${id}}”.`,
        )
        .join(' '),
  );
  const wanted = $derived(
    JSON.stringify({
      persona,
      sample,
      inTurn,
      seed: design.seed,
      also: design.traits.map(({ id }) => id),
    }),
  );

  // The design holds no person unless they are asked, and none who was drawn for other settings.
  $effect(() => {
    const options = JSON.parse(wanted) as object;
    if (asked && !table) return;
    if (!asked) return void untrack(() => delete design.respondents);
    untrack(() => (design.respondents = undrawn({ template: persona, inTurn, sample })));
    let current = true;
    const timer = setTimeout(async () => {
      const made = await actions.prepare<Outline>(table!, options).catch(messageOf);
      if (!current) return;
      [problem, lacking] = typeof made === 'string' ? [made, 0] : ['', made.lacking!];
      if (typeof made !== 'string') design.respondents = made.design.respondents;
    }, 300);
    return (): void => ((current = false), clearTimeout(timer));
  });
</script>

<Checks legend="Ways of asking" options={VIEWS} bind:chosen={design.views} />
{#if asked}
  <fieldset>
    <legend>The personas</legend>
    {#if taken}
      <label class="field">
        What each persona says of itself
        <textarea bind:value={() => persona, (text) => (typed = text)}></textarea>
      </label>
      <p class="aside">It can use {taken.columns.map(({ id }) => `{${id}}`).join(', ')}.</p>
      <div class="columns">
        <NumberField label="Respondents to draw, at most" whole bind:value={sample} />
        <label class="check">
          <input type="checkbox" bind:checked={inTurn} /> Each takes the items in turn, and sees its earlier
          answers
        </label>
      </div>
      {#if problem}<Notice problem>{problem}</Notice>{/if}
    {:else}
      <p class="aside">Personas are made from a survey’s rows. Take a survey’s columns above.</p>
    {/if}
    {#if design.respondents?.rows.length}
      <p class="aside">
        {count(design.respondents.rows.length, 'persona')}{taken
          ? `, of ${count(taken.people, 'person', 'people')}`
          : ''}.
        {#if lacking > 0}{count(lacking, 'person lacks', 'people lack')} one of its columns, and cannot
          be drawn.{/if}
        These are real people. {design.confidential
          ? 'The run is confidential, and is held in memory only.'
          : 'What the personas say is stored with the run, and goes into no link.'}
      </p>
    {/if}
  </fieldset>
{/if}
