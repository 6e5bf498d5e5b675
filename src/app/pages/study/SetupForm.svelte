<script lang="ts">
  import { CATALOGUE, identityOf } from '../../../models/catalogue';
  import DesignForm from '../../../ui/form/DesignForm.svelte';
  import type { OwnForm, StudyView } from '../../../ui/study-view';
  import ModelPicker from '../../controls/ModelPicker.svelte';
  import StartButton from '../../controls/StartButton.svelte';
  import type { Setup } from '../../services/setup.svelte';
  import PlanButton from '../plan/PlanButton.svelte';
  import type { ChosenDesign } from './chosen-design.svelte';
  import DesignName from './DesignName.svelte';
  import SplitField from './SplitField.svelte';

  const JUDGES = CATALOGUE.filter(({ reads, tried }) => reads !== 'embeddings' && tried);

  interface Props {
    setup: Setup;
    chosen: ChosenDesign;
    view: StudyView;
    own: OwnForm;
    onshare: () => void;
  }

  const { setup, chosen, view, own, onshare }: Props = $props();

  function toggleJudge(id: string): void {
    const judging = (other: string): boolean => setup.judges.some((judge) => judge.id === other);
    const entries = JUDGES.filter((entry) => judging(entry.id) !== (entry.id === id));
    setup.chooseJudges(entries.map((entry) => identityOf(entry)));
  }
</script>

<section aria-label="The model and the design">
  <div class="columns">
    {#if setup.model}
      <fieldset>
        <legend>Who answers</legend>
        <ModelPicker model={setup.model} onchange={(model) => setup.chooseModel(model)} />
      </fieldset>
    {/if}
    {#if setup.study.needs(setup.design).judges}
      <fieldset>
        <legend>Who judges</legend>
        <p class="aside">{view.judging}</p>
        {#each JUDGES.filter(({ id }) => id !== setup.model?.id) as { id } (id)}
          <label class="check">
            <input
              type="checkbox"
              checked={setup.judges.some((judge) => judge.id === id)}
              onchange={() => toggleJudge(id)}
            />
            {id.split('/')[1]}
          </label>
        {/each}
      </fieldset>
    {/if}
  </div>
  <DesignName {chosen} {setup} />
  <DesignForm study={view.study} {own} bind:design={setup.design} />
  <StartButton {setup} label="Run this design">
    <button disabled={setup.problems.length > 0} onclick={onshare}>Share this design</button>
    <PlanButton {setup} {view} />
  </StartButton>
  <SplitField {setup} />
</section>

<style>
  section {
    margin: 1.2rem 0;
    padding: 1.2rem;
    border: 1px solid var(--rule);
    border-radius: 8px;
  }
  p {
    margin: 0 0 0.4rem;
  }
</style>
