import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as v from 'valibot';
import type { ExampleIndex } from '../src/app/examples';
import { named } from '../src/runs/comparison';
import type { Source } from '../src/runs/study';
import { readRunFile } from '../src/share/run-file';
import { STUDIES } from '../src/studies/list';

// Analyses the recorded examples as the site is built, so that a page opens on finished charts.

for (const study of STUDIES) {
  const folder = `dist/site/examples/${study.id}`;
  const examples = new Map(
    readdirSync(folder)
      .filter((file) => file.endsWith('.inkblot'))
      .map((file) => [
        file.replace('.inkblot', ''),
        readRunFile(readFileSync(`${folder}/${file}`)),
      ]),
  );
  const index: ExampleIndex = {
    runs: Object.fromEntries([...examples].map(([name, { run }]) => [name, run])),
    ready: study.showcases.map((showcase) => showcase.examples.join('_')),
  };
  for (const selection of index.ready) {
    const sources = selection.split('_').map((name): Source => {
      const { run, log } = examples.get(name)!;
      return { kind: 'run', name: run.name, run, log };
    });
    const results = study.analyse(named(sources), v.parse(study.settings, {}));
    writeFileSync(`${folder}/${selection}.json`, JSON.stringify(results));
  }
  writeFileSync(`${folder}/index.json`, JSON.stringify(index));
}
