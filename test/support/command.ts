import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import Papa from 'papaparse';
import { afterAll } from 'vitest';

/** The built command, in a folder of its own that lasts for the test file. */
export function workFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'inkblot-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  return {
    path: (name) => join(cwd, name),
    write: (name, content) => (writeFileSync(join(cwd, name), content), name),
    inkblot: (...args) =>
      spawnSync('node', [resolve('dist/cli/inkblot.js'), ...args], {
        cwd,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      }),
  };
}

export const rowsOf = ({ stdout }) =>
  Papa.parse(stdout, { header: true, skipEmptyLines: true }).data;
