import { createContext } from 'svelte';

/** What a page says about saving its charts. */
export interface Saving {
  readonly allowed: boolean;
  /** Whose answers they show. */
  readonly credit: string;
}

export const [getSaving, setSaving] = createContext<Saving>();
