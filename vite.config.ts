import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type UserConfig } from 'vite';
import { notePackages, writeNotices } from './scripts/notices.ts';

/** Some static hosts do not know `.mjs` for JavaScript, and a browser then refuses to run it. */
const assetFileNames = ({ names }: { names: string[] }): string =>
  names[0]?.endsWith('.mjs') ? 'assets/[name]-[hash].js' : 'assets/[name]-[hash][extname]';

const site: UserConfig = {
  base: './',
  plugins: [svelte({ configFile: false }), notePackages(), writeNotices()],
  worker: {
    format: 'es',
    plugins: () => [notePackages()],
    rolldownOptions: { output: { assetFileNames } },
  },
  build: {
    outDir: 'dist/site',
    assetsInlineLimit: 0,
    // The engines are large, and load only when a run starts.
    chunkSizeWarningLimit: 7000,
    rolldownOptions: {
      input: { index: 'index.html', 'service-worker': 'workers/service-worker.ts' },
      output: {
        assetFileNames,
        // A service worker controls only what lies beside or below it.
        entryFileNames: ({ name }) => (name === 'index' ? 'assets/[name]-[hash].js' : '[name].js'),
      },
    },
  },
};

const command: UserConfig = {
  publicDir: false,
  plugins: [notePackages(), writeNotices()],
  ssr: { noExternal: true },
  build: { ssr: 'src/cli/inkblot.ts', outDir: 'dist/cli', target: 'node20', rolldownOptions: { output: { codeSplitting: false } } },
};

export default defineConfig(({ mode }) => (mode === 'cli' ? command : site));
