<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { planIn, readInvitation } from '../../classroom/invitation';
  import { messageOf } from '../../models/failure';
  import { findStudy } from '../../studies/list';
  import Notice from '../../ui/Notice.svelte';
  import { route } from '../../ui/route.svelte';
  import SurveyForm from './SurveyForm.svelte';

  const text = $derived(route.get('class') ?? '');

  async function open(link: string): Promise<ComponentProps<typeof SurveyForm>> {
    const invitation = readInvitation(link);
    const study = findStudy(invitation.study);
    if (!study) throw new Error('This class was set up with a newer Inkblot. Reload the page.');
    const { survey } = await study.people();
    return {
      title: study.title,
      survey,
      plan: planIn(invitation, study, survey),
      classKey: invitation.key,
    };
  }
</script>

<div>
  {#key text}
    {#await open(text) then props}
      <SurveyForm {...props} />
    {:catch error}
      <Notice problem>{messageOf(error)}</Notice>
    {/await}
  {/key}
</div>

<style>
  div {
    max-width: 32rem;
    margin: 0 auto;
  }
</style>
