/** `npm run test:long` sets this, and seeded tests then try that many times as many cases. */
export const EFFORT = Number(process.env.EFFORT ?? 1);
