import { createContext } from 'svelte';

/** What a page says about saving its charts. */
export interface Saving {
  readonly allowed: boolean;
  /** Set while their intervals are rough, and will be replaced. */
  readonly draft?: boolean;
  /** Whose answers they show. */
  readonly credit: string;
}

export const [getSaving, setSaving] = createContext<Saving>();
