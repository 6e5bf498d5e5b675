import type { Prompt } from '../models/model';

/** What stands behind a mark on a chart. */
export interface Evidence {
  title: string;
  /** The mark's own figure, in words. */
  figure?: string;
  /** What the chat template wraps around each prompt. */
  frame?: string;
  replies: { prompt?: Prompt; text: string; remark?: string }[];
}
