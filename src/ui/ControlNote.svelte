<script lang="ts">
  import { failedControl } from '../runs/control';
  import type { Status } from '../runs/study';
  import { sum } from '../stats/estimate';
  import { groupBy } from '../stats/grouping';
  import { type Finding, select } from '../tables/findings';
  import { list } from './format';

  /** Without `count`, an answer counts once. */
  type Counted = { source: string; status: Status; count?: number };

  const { findings, answers }: { findings: Finding[]; answers: Counted[] } = $props();
  const total = (some: Counted[]): number => Math.round(sum(some.map(({ count = 1 }) => count)));
  const controls = $derived(select(findings, 'control').filter(({ value }) => value !== undefined));

  function usable(source: string | undefined): string {
    const own = answers.filter((answer) => answer.source === source);
    const lost = own.filter(({ status }) => status !== 'answered');
    const reasons = [...groupBy(lost, ({ status }) => status)].map(
      ([status, some]) => `${total(some)} ${status.replace('_', ' ')}`,
    );
    if (own.length === 0) return '';
    if (lost.length === 0) return 'All of its answers are usable.';
    return `${total(own) - total(lost)} of its ${total(own)} answers are usable; left out are ${list(reasons)}.`;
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
    margin: 0.2rem 0;
  }
  .failed {
    color: var(--problem);
  }
</style>
