<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends Pick<
    HTMLInputAttributes,
    'disabled' | 'multiple' | 'accept' | 'webkitdirectory'
  > {
    label: string;
    /** Called with the first file, or with all. */
    onfile?: (file: File) => void;
    onfiles?: (files: File[]) => void;
  }

  const { label, onfile, onfiles, ...attributes }: Props = $props();

  function chosen(input: HTMLInputElement): void {
    const files = [...(input.files ?? [])];
    // Emptied, so that the same file can be chosen again once it is mended.
    input.value = '';
    if (files.length === 0) return;
    onfile?.(files[0]!);
    onfiles?.(files);
  }
</script>

<label class="button">
  {label}
  <input
    class="unseen"
    type="file"
    {...attributes}
    onchange={(event) => chosen(event.currentTarget)}
  />
</label>
