<script lang="ts">
  import { STUDIES } from '../studies/list';
  import Notices from '../ui/Notices.svelte';
  import { link, route } from '../ui/route.svelte';
  import { troubleOf } from './advice';
  import Pools from './Pools.svelte';
  import RunRow from './RunRow.svelte';
  import { shelf } from './shelf.svelte';
  import { archivist } from './workers';
  import HostedRun from './links/HostedRun.svelte';
  import FileButton from '../ui/FileButton.svelte';

  let problems: string[] = $state([]);

  async function open(files: File[]): Promise<void> {
    problems = [];
    for (const file of files) {
      await archivist
        .call((analyst) => analyst.open(file))
        .catch((error: unknown) => problems.push(`${file.name}: ${troubleOf(error).message}`));
    }
  }
</script>

<h1>Your runs</h1>
<p class="prose">
  They are stored in this browser only, and a browser that is short of space may clear them. To keep
  one safe, open it and save its run file, or <a href={link('storage')}>back up everything</a>.
</p>
{#if route.get('file')}<HostedRun address={route.get('file')!} />{/if}
<FileButton label="Open a run file" multiple onfiles={open} />
<Notices problem texts={problems} />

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
