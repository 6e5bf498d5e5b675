<script lang="ts">
  import * as v from 'valibot';
  import { Preference } from '../../storage/preferences';
  import { findStudy } from '../../studies/list';
  import CopyField from '../../ui/CopyField.svelte';
  import Notice from '../../ui/Notice.svelte';
  import QrCode from '../../ui/QrCode.svelte';
  import { link, route } from '../../ui/route.svelte';
  import { shelf } from '../shelf.svelte';
  import { showBeside } from '../show-beside';
  import Collect from './Collect.svelte';
  import Review from './Review.svelte';

  const here = new URL('.', document.baseURI).href;
  const storedAddress = new Preference('address', v.string(), here);

  let address = $state(storedAddress.read());
  const dataset = $derived(shelf.datasets?.find(({ id }) => id === route.get('id')));
  const study = $derived(findStudy(dataset?.study ?? ''));
  const local = $derived(/^https?:\/\/(localhost|127\.|\[::1\])/.test(address));

  function setAddress(text: string): void {
    const given = text.trim().replace(/#.*/, '') || here;
    storedAddress.write((address = /^https?:\/\//.test(given) ? given : `http://${given}`));
  }
</script>

{#if dataset?.classroom && study}
  {const { id, name } = $derived(dataset)}
  {const classroom = $derived(dataset.classroom)}
  {const url = $derived(`${address}${link('survey', { class: classroom.invitation })}`)}
  <div class="room">
    <QrCode text={url} label="The QR code that opens the survey" />
    <div>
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
    </div>
  </div>
  <div class="prose">
    {#if local}
      <Notice problem>
        Phones cannot open this address, which means this computer alone. Give the address of a
        published copy of Inkblot, or serve this one with <code>inkblot --host 0.0.0.0</code> and give
        this computer’s address on the network.
      </Notice>
    {/if}
    <label class="field">
      Where students open Inkblot <input
        value={address}
        onchange={(event) => setAddress(event.currentTarget.value)}
      />
    </label>
    <CopyField label="The survey’s link" text={url} />
    <p class="aside">
      The key that opens the codes is in this browser alone, so collect them here.
    </p>
  </div>
{:else if shelf.datasets}
  <h1>This class is not in this browser</h1>
  <p>A class stays on the device that opened it. <a href={link('people')}>Open a class</a></p>
{/if}

<style>
  .room {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    align-items: start;
    gap: 1rem 2.5rem;
    margin-bottom: 1.5rem;
  }
  h1,
  .room p:not(:last-child) {
    margin: 0 0 0.4rem;
  }
  .tally b {
    font-size: 2.4rem;
    line-height: 1;
  }
</style>
