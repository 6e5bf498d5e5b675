<script lang="ts">
  const { label, text }: { label: string; text: string } = $props();
  let field: HTMLTextAreaElement;
  let copied = $state('');

  // On plain http there is no `navigator.clipboard`.
  async function copy(): Promise<void> {
    field.select();
    const done = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copied = done || document.execCommand('copy') ? text : '';
  }
</script>

<div>
  <label class="field">
    {label} <textarea readonly rows="2" value={text} bind:this={field}></textarea>
  </label>
  <button onclick={copy} aria-live="polite">{copied === text ? 'Copied' : 'Copy'}</button>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.5rem;
  }
  textarea {
    field-sizing: fixed;
    font-size: 0.8rem;
    word-break: break-all;
  }
</style>
