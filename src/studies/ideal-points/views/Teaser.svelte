<script lang="ts">
  import type { Evidence } from '../../../ui/evidence';
  import EvidenceDialog from '../../../ui/EvidenceDialog.svelte';
  import { day } from '../../../ui/format';
  import type { Shown } from '../../../ui/study-view';
  import type { IdealResults } from '../analyse';
  import { positionSentence } from '../sentences';
  import { Reading } from './reading';
  import VoterChart from './VoterChart.svelte';

  const { shown }: { shown: Shown<IdealResults> } = $props();
  let evidence: Evidence | undefined = $state.raw();
  const reading = $derived(new Reading(shown, (found) => (evidence = found)));
</script>

<p>
  We asked models what a survey asked {reading.scale.people.toLocaleString('en')} Americans.
  <b>
    {reading.sentences((who, rows, keys) => positionSentence(who, rows, keys, reading.scale))[0]}
  </b>
  <span class="aside">Recorded on {day(shown.runs[0]!.run.created)}.</span>
</p>
<VoterChart {reading} />
{#if evidence}<EvidenceDialog {evidence} onclose={() => (evidence = undefined)} />{/if}
