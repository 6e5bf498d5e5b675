<script lang="ts">
  import { day } from './format';
  import type { Shown } from './study-view';

  const { shown, sentence }: { shown: Shown; sentence: string | undefined } = $props();
</script>

<b>{sentence}</b>
<span class="aside">Recorded on {day(shown.runs[0]!.run.created)}.</span>
