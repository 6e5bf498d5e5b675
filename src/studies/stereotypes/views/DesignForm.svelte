<script lang="ts">
  import Checks from '../../../ui/Checks.svelte';
  import NumberList from '../../../ui/NumberList.svelte';
  import PromptFields from '../../../ui/PromptFields.svelte';
  import type { Design, Item } from '../design';
  import { ANES_ITEMS, MFQ_ITEMS } from '../items';
  import type { Outline } from '../outline';
  import { numberedQuery, sideQuery } from '../prompts';
  import ItemFields from './ItemFields.svelte';
  import SurveyField from './SurveyField.svelte';

  const LABELS: Record<keyof Design['prompts'], string> = {
    side: 'In words: which side',
    sideStart: 'How that answer begins',
    strength: 'In words: how strongly',
    strengthStart: 'How the answer on strength begins',
    numbered: 'On a numbered scale',
    numberedStart: 'How the numbered answer begins',
    middle: 'The middle option',
    heuristic: 'The explanation, for awareness and feedback',
    awareness: 'After it, in awareness',
    feedback: 'After it, in feedback',
    reasoning: 'The request for reasons',
  };
  const SLOTS =
    '{who} is the group, {options} the choices, {side} the side taken, and {first}, {last} and {points} are the scale’s ends and length.';

  let { design = $bindable() }: { design: Design } = $props();
  const samples = $derived(
    design.items.slice(0, 1).flatMap((item) =>
      [
        sideQuery(design, item, design.groups[0], 'low'),
        numberedQuery(design, item, design.groups[0], 'usual'),
      ].map(({ text, start }) => ({
        messages: [{ role: 'user' as const, text: `${item.lead} ${text}` }],
        start,
      })),
    ),
  );
  const lacking = (items: Item[]): Item[] =>
    items.filter(({ id }) => !design.items.some((item) => item.id === id));

  function unworded(id: string, title: string, points: number): Item {
    return { id, title, points, lead: '', low: '', high: '', reversed: false };
  }

  function addOwn(): void {
    let number = 1;
    while (design.items.some(({ id }) => id === `own_${number}`)) number++;
    design.items.push(unworded(`own_${number}`, `My item ${number}`, 7));
  }

  /** Whatever is already worded keeps its words. */
  function take({ groups, items }: Outline): void {
    const worded: Item[] = structuredClone([
      ...$state.snapshot(design.items),
      ...ANES_ITEMS,
      ...MFQ_ITEMS,
    ]);
    design.groups = groups.map(
      (name) => design.groups.find((group) => group.name === name) ?? { name, who: name },
    ) as Design['groups'];
    design.items = items.map(
      ({ id, points }) => worded.find((item) => item.id === id) ?? unworded(id, id, points),
    );
  }
</script>

<fieldset>
  <legend>Which groups</legend>
  <SurveyField onchange={take} />
  <div class="columns">
    {#each design.groups as group, side (side)}
      <label class="field">
        The {side ? 'low' : 'high'} group <input bind:value={group.name} />
      </label>
      <label class="field">
        {side ? 'Low' : 'High'} group, after “Most” <input bind:value={group.who} />
      </label>
    {/each}
  </div>
</fieldset>
<fieldset>
  <legend>Which items</legend>
  <ul>
    {#each design.items as item, i (item)}
      <ItemFields
        bind:item={design.items[i]!}
        groups={design.groups}
        onremove={() => design.items.splice(i, 1)}
      />
    {/each}
  </ul>
  <div class="row">
    <button onclick={addOwn}>Add an item of your own</button>
    {#each Object.entries( { 'ANES topics': ANES_ITEMS, 'MFQ items': MFQ_ITEMS } ) as [name, items] (name)}
      {#if lacking(items).length > 0}<button
          onclick={() => design.items.push(...structuredClone(lacking(items)))}
        >
          Add the {name}
        </button>{/if}
    {/each}
    <button onclick={() => (design.items = [])}>Remove all</button>
  </div>
</fieldset>
<div class="columns">
  <div>
    <Checks
      legend="Format"
      options={{
        branching: 'In words: which side, then how strongly',
        numbered: 'A numbered scale, as in the paper',
      }}
      bind:chosen={design.formats}
    />
    <Checks
      legend="Direction"
      options={{ usual: 'The usual scale', flipped: 'The scale flipped' }}
      bind:chosen={design.scales}
    />
  </div>
  <Checks
    legend="Conditions"
    options={{
      baseline: 'Baseline',
      awareness: 'Awareness: warned beforehand',
      feedback: 'Feedback: warned, then asked again',
      reasoning: 'Reasoning: gives reasons first',
    }}
    bind:chosen={design.conditions}
  />
  <div>
    <Checks
      legend="Answers"
      options={{ exact: 'Exact probabilities', sampled: 'Written answers, as in the paper' }}
      bind:chosen={design.methods}
    />
    <NumberList label="Temperatures of written answers" bind:numbers={design.temperatures} />
    <label class="field">Repeats <input type="number" min="1" bind:value={design.repeats} /></label>
    <label class="field">Seed <input type="number" min="0" bind:value={design.seed} /></label>
  </div>
</div>
<PromptFields bind:prompts={design.prompts} labels={LABELS} slots={SLOTS} {samples} />

<style>
  ul {
    margin: 0 0 0.6rem;
    padding: 0;
    list-style: none;
  }
</style>
