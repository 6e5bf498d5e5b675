<script lang="ts">
  import { failedControl } from '../runs/control';
  import type { Status } from '../runs/study';
  import { groupBy } from '../stats/grouping';
  import { type Finding, select } from '../tables/findings';
  import { list } from './format';

  const {
    findings,
    answers,
  }: { findings: Finding[]; answers: { source: string; status: Status }[] } = $props();
  const controls = $derived(select(findings, 'control').filter(({ value }) => value !== undefined));

  function usable(source: string | undefined): string {
    const own = answers.filter((answer) => answer.source === source);
    const lost = own.filter(({ status }) => status !== 'answered');
    const reasons = [...groupBy(lost, ({ status }) => status)].map(
      ([status, { length }]) => `${length} ${status.replace('_', ' ')}`,
    );
    if (own.length === 0) return '';
    if (lost.length === 0) return `All ${own.length} of its answers are usable.`;
    return `${own.length - lost.length} of its ${own.length} answers are usable; left out are ${list(reasons)}.`;
  }
</script>

{#each controls as control, i (i)}
  <p class={['aside', { failed: failedControl(control) }]}>
    {controls.length > 1 ? control.keys.source : 'The model'}
    {failedControl(control) ? 'failed' : 'passed'} the control, with {Math.round(
      control.value! * control.n!,
    )} of {control.n} easy questions right.
    {usable(control.keys.source)}
  </p>
{/each}

<style>
  p {
    margin: 0.4rem 0;
  }
  .failed {
    color: var(--problem);
  }
</style>
