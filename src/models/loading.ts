import type { FileProgress } from './files/model-files';
import type { Placement } from './memory';
import type { Backend, Identity, Model } from './model';

export interface LoadRequest extends Placement {
  identity: Identity;
  /** A URL that ends in a slash, under which models lie as they do on the Hub. */
  host: string;
}

export type LoadProgress = ({ stage: 'download' } & FileProgress) | { stage: 'start' | 'check' };

export interface LoadedModel extends Model {
  readonly backend: Backend;
}

/** Gives a run its models, loading each when it is first needed. */
export type ModelProvider = (identity: Identity) => Promise<LoadedModel>;
