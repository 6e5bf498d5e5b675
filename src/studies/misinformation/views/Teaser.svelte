<script lang="ts">
  import TeaserFinding from '../../../ui/TeaserFinding.svelte';
  import type { Shown } from '../../../ui/study-view';
  import type { MisinformationResults } from '../analyse';
  import { effectSentence } from '../sentences';
  import EffectPlot from './EffectPlot.svelte';
  import { Reading } from './reading';

  const { shown }: { shown: Shown<MisinformationResults> } = $props();
  const answers = $derived(
    shown.results.answers.filter(({ source }) => source === shown.runs[0]!.source),
  );
  const reading = $derived(
    new Reading({ ...shown, runs: shown.runs.slice(0, 1), results: { ...shown.results, answers } }),
  );
</script>

<p>
  We gave {reading.sources[0]} the same statements twice, changing only the speaker’s party.
  <TeaserFinding {shown} sentence={reading.sentences(effectSentence)[0]} />
</p>
<EffectPlot {reading} />
