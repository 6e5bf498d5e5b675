<script lang="ts">
  const {
    label,
    onfile,
    disabled = false,
  }: { label: string; onfile: (file: File) => void; disabled?: boolean } = $props();

  function chosen(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    // Emptied, so that the same file can be chosen again once it is mended.
    input.value = '';
    if (file) onfile(file);
  }
</script>

<label class="button">
  {label}
  <input class="unseen" type="file" {disabled} onchange={(event) => chosen(event.currentTarget)} />
</label>
