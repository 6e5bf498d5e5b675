<script lang="ts">
  import { sourceColour } from '../charts/marks';
  import { day, list } from '../ui/format';
  import { distinct } from '../ui/sentences';
  import type { Member } from './comparison.svelte';
  import { lab } from './lab.svelte';

  interface Props {
    available: Member[];
    members: Member[];
    summary: (member: Member) => string;
    onchange: (members: Member[]) => void;
    oncopy: (member: Member) => void;
  }

  const { available, members, summary, onchange, oncopy }: Props = $props();
  const others = $derived(
    available.filter(({ key }) => !members.some((member) => member.key === key)),
  );
  const origin = ({ example, run }: Member): string =>
    `${example ? 'Recorded example' : 'Your run'}, ${day(run.created)}`;
</script>

{#snippet shown()}
  {#each members as member, i (member.key)}
    <div class="row">
      <span class="what">
        <b style:color={sourceColour(i)}>{member.run.name}</b>
        <span class="aside">
          {origin(member)}{member.run.complete ? '' : ', not finished'}. {summary(member)}
        </span>
      </span>
      {#if !member.run.complete && !member.example && lab.runId !== member.key}
        <button disabled={lab.busy} onclick={() => lab.resume(member.key)}>Resume</button>
      {/if}
      <button onclick={() => oncopy(member)}>Edit its design</button>
      {#if members.length > 1}
        <button onclick={() => onchange(members.toSpliced(i, 1))}>Remove</button>
      {/if}
    </div>
  {/each}
{/snippet}

<section aria-label="Runs shown">
  {#if members.length > 1 && members.every(({ example }) => example)}
    <details>
      <summary>
        Recorded on {list(distinct(members.map(({ run }) => day(run.created))))}:
        {#each members as { key, run }, i (key)}{i > 0 ? ', ' : ''}<b style:color={sourceColour(i)}>
            {run.name}
          </b>{/each}
      </summary>
      {@render shown()}
    </details>
  {:else}
    {@render shown()}
  {/if}
  {#if others.length > 0}
    <details>
      <summary>Other runs ({others.length})</summary>
      {#each others as other (other.key)}
        <div class="row">
          <span class="what">
            {other.run.name} <span class="aside">{origin(other)}. {summary(other)}</span>
          </span>
          <button onclick={() => onchange([other])}>Show</button>
          <button onclick={() => onchange([...members, other])}>Add beside</button>
        </div>
      {/each}
    </details>
  {/if}
</section>

<style>
  section {
    margin-top: 0.7rem;
    padding: 0.4rem 0;
    border-block: 1px solid var(--rule);
  }
  .row {
    padding: 0.15rem 0;
  }
  .what {
    flex: 1 1 20rem;
    overflow-wrap: anywhere;
  }
</style>
