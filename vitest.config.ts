import { defineConfig } from 'vitest/config';

const MINUTES = 60_000;

export default defineConfig({
  test: {
    // Real models take every core and gigabytes of memory.
    fileParallelism: false,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          testTimeout: (process.env.EFFORT ? 20 : 2) * MINUTES,
          isolate: false,
        },
      },
      ...['models', 'browser'].map((name) => ({
        test: {
          name,
          include: [`test/${name}/*.test.ts`],
          testTimeout: 20 * MINUTES,
          hookTimeout: 20 * MINUTES,
        },
      })),
    ],
  },
});
