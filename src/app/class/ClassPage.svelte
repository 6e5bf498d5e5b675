<script lang="ts">
  import { findStudy } from '../../studies/list';
  import { link, route } from '../../ui/route.svelte';
  import { shelf } from '../shelf.svelte';
  import { showBeside } from '../show-beside';
  import Collect from './Collect.svelte';
  import Review from './Review.svelte';
  import LinkView from '../links/LinkView.svelte';

  const dataset = $derived(shelf.datasets?.find(({ id }) => id === route.get('id')));
  const study = $derived(findStudy(dataset?.study ?? ''));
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
    {#await study.people() then { survey }}<Collect {id} {survey} />{/await}
    <Review {id} {classroom} />
    <p>
      <a href={link(study.id, showBeside(study, id))}><b>See the class in the charts →</b></a>
      <span class="aside">They keep up in a second window.</span>
    </p>
  </LinkView>
  <p class="aside">The key that opens the codes is in this browser alone, so collect them here.</p>
{:else if shelf.datasets}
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
