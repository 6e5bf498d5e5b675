import { createContext } from 'svelte';

/** Where views get pictures from. The app provides it. */
export interface Gallery {
  url(id: string): Promise<string>;
  /** Stores a user's image and gives its id, or throws a message for them. */
  add(file: File): Promise<string>;
}

export const [getGallery, setGallery] = createContext<Gallery>();
