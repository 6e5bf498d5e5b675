<script lang="ts">
  import { STUDIES } from '../studies/list';
  import Notice from '../ui/Notice.svelte';
  import { link, route } from '../ui/route.svelte';
  import { troubleOf } from './advice';
  import Pools from './Pools.svelte';
  import RunRow from './RunRow.svelte';
  import { shelf } from './shelf.svelte';
  import { archivist } from './workers';
  import HostedRun from './links/HostedRun.svelte';

  let problems: string[] = $state([]);

  async function open(input: HTMLInputElement): Promise<void> {
    problems = [];
    for (const file of [...(input.files ?? [])]) {
      await archivist
        .call((analyst) => analyst.open(file))
        .catch((error: unknown) => problems.push(`${file.name}: ${troubleOf(error).message}`));
    }
    input.value = '';
  }
</script>

<h1>Your runs</h1>
<p class="prose">
  They are stored in this browser only, and a browser that is short of space may clear them. To keep
  one safe, open it and save its run file, or <a href={link('storage')}>back up everything</a>.
</p>
{#if route.get('file')}<HostedRun address={route.get('file')!} />{/if}
<label class="button">
  Open a run file
  <input class="unseen" type="file" multiple onchange={(event) => open(event.currentTarget)} />
</label>
{#each problems as problem, i (i)}<Notice problem>{problem}</Notice>{/each}

<Pools runs={shelf.runs ?? []} />
{#if shelf.runs?.length === 0}
  <p>None yet. <a href={link(STUDIES[0]!.id)}>Run a study</a>, and it will be here.</p>
{/if}
<ul>
  {#each shelf.runs ?? [] as run (run.id)}<RunRow {run} />{/each}
</ul>

<style>
  ul {
    margin-top: 1.5rem;
    padding: 0;
    list-style: none;
  }
</style>
