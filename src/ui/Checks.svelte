<script lang="ts" generics="T extends string">
  interface Props {
    legend: string;
    /** Each option with its label. */
    options: Record<T, string>;
    chosen: T[];
  }

  let { legend, options, chosen = $bindable() }: Props = $props();
  const all = $derived(Object.keys(options) as T[]);

  function toggle(toggled: T): void {
    chosen = all.filter((option) => chosen.includes(option) !== (option === toggled));
  }
</script>

<fieldset>
  <legend>{legend}</legend>
  {#each all as option (option)}
    <label class="check">
      <input type="checkbox" checked={chosen.includes(option)} onchange={() => toggle(option)} />
      {options[option]}
    </label>
  {/each}
</fieldset>
