<script lang="ts">
  import type { Study } from '../../../study/study';
  import { link } from '../../../ui/route.svelte';
  import LinkView from '../../controls/LinkView.svelte';
  import { showBeside } from '../../controls/show-beside';
  import { getServices } from '../../services/services';
  import Collect from './Collect.svelte';
  import Review from './Review.svelte';
  import { neededInWords } from '../../controls/needed-words';

  const { studies }: { studies: Study[] } = $props();
  const { route, store } = getServices();
  const dataset = $derived(store.datasets?.find(({ id }) => id === route.get('id')));
  const study = $derived(studies.find(({ id }) => id === dataset?.study));
</script>

{#if dataset?.classroom && study}
  {const { id, name } = $derived(dataset)}
  {const classroom = $derived(dataset.classroom)}
  <LinkView hash={link('survey', { class: classroom.invitation })} what="survey" who="students">
    <h1>Scan to take part</h1>
    <p class="aside">
      {name}: {study.title}. No name is asked, and nothing is sent until you hand in your code.
    </p>
    <p class="tally" role="status"><b>{classroom.handIns.length}</b> handed in</p>
    {#await study.people!() then { questionnaire }}
      <p class="aside">{neededInWords(questionnaire, classroom.plan)}</p>
      <Collect {id} {questionnaire} />
      <Review {dataset} {study} {questionnaire} />
    {/await}
    <p>
      <a href={link(study.id, showBeside(route, study, dataset))}>
        <b>See the class in the charts →</b>
      </a>
      <span class="aside">They keep up in a second window.</span>
    </p>
  </LinkView>
  <p class="aside">The key that opens the codes is in this browser alone, so collect them here.</p>
{:else if store.datasets}
  <h1>This class is not in this browser</h1>
  <p>A class stays on the device that opened it. <a href={link('people')}>Open a class</a></p>
{/if}

<style>
  h1,
  p:not(:last-child) {
    margin: 0 0 0.4rem;
  }
  .tally b {
    font-size: 2.4rem;
    line-height: 1;
  }
</style>
