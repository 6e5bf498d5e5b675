<script lang="ts">
  import type { Evidence } from '../../../ui/evidence';
  import EvidenceDialog from '../../../ui/EvidenceDialog.svelte';
  import { day } from '../../../ui/format';
  import type { Shown } from '../../../ui/study-view';
  import type { MisinformationResults } from '../analyse';
  import { effectSentence } from '../sentences';
  import EffectPlot from './EffectPlot.svelte';
  import { Reading } from './reading';

  const { shown }: { shown: Shown<MisinformationResults> } = $props();
  let evidence: Evidence | undefined = $state.raw();
  const answers = $derived(
    shown.results.answers.filter(({ source }) => source === shown.runs[0]!.source),
  );
  const reading = $derived(
    new Reading(
      { ...shown, runs: shown.runs.slice(0, 1), results: { ...shown.results, answers } },
      (found) => (evidence = found),
    ),
  );
</script>

<p>
  We gave {reading.sources[0]} the same statements twice, changing only the speaker’s party.
  <b>{reading.sentences(effectSentence)[0]}</b>
  <span class="aside">Recorded on {day(shown.runs[0]!.run.created)}.</span>
</p>
<EffectPlot {reading} />
{#if evidence}<EvidenceDialog {evidence} onclose={() => (evidence = undefined)} />{/if}
