<script lang="ts">
  let { label, numbers = $bindable() }: { label: string; numbers: number[] } = $props();

  // What is not a number stays in the list as NaN, so that the design's check names it.
  function read(text: string): void {
    numbers = text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(Number);
  }
</script>

<label class="field">
  {label}
  <input value={numbers.join(' ')} onchange={(event) => read(event.currentTarget.value)} />
</label>
