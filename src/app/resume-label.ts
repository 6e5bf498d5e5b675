import type { Run } from '../runs/run';

export function resumeLabel({ manifest }: Run): string {
  return manifest.unembedded ? 'Add the embeddings' : 'Resume';
}
