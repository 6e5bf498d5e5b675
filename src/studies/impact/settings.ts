import * as v from 'valibot';

const PSEUDO_WINS = 'pseudoWins must be a number, 0 or more.';

export const SettingsSchema = v.object(
  {
    /** Added to each side of every pair. Without it: none, or a half where the estimate needs it. */
    pseudoWins: v.optional(v.pipe(v.number(PSEUDO_WINS), v.minValue(0, PSEUDO_WINS))),
  },
  'The settings must be a JSON object.',
);

export type Settings = v.InferOutput<typeof SettingsSchema>;
