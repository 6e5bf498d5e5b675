<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    options: readonly T[];
    value: T | undefined;
    nameOf?: (option: T) => string;
    onchange: (option: T) => void;
  }

  const {
    label,
    options,
    value,
    nameOf = (option: T): string => option,
    onchange,
  }: Props = $props();
  const name = $props.id();
</script>

<div class="choice" role="radiogroup" aria-labelledby={name}>
  <span class="label" id={name}>{label}</span>
  <span class="options">
    {#each options as option (option)}
      <label>
        <input type="radio" {name} checked={option === value} onchange={() => onchange(option)} />
        <span>{nameOf(option)}</span>
      </label>
    {/each}
  </span>
</div>

<style>
  .choice,
  .options {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0.3rem;
    font-size: var(--small);
  }
  .label {
    margin-right: 0.2rem;
    color: var(--muted);
  }
  label {
    position: relative;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  label span {
    display: block;
    padding: 0.2rem 0.7rem;
    border: 1px solid var(--rule);
    border-radius: 1rem;
  }
  input:hover + span {
    border-color: var(--ink);
  }
  input:checked + span {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
  input:focus-visible + span {
    outline: var(--focus);
    outline-offset: 2px;
  }
</style>
