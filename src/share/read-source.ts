import type { Source } from '../runs/study';
import { readTable } from '../tables/table';
import { isRunFile, readRunFile } from './run-file';

/** A run file or an answer table, told apart by content rather than by name. */
export function readSource(fileName: string, bytes: Uint8Array): Source {
  if (!isRunFile(bytes)) return { kind: 'table', name: fileName, table: readTable(bytes) };
  const { run, log } = readRunFile(bytes);
  return { kind: 'run', name: run.name, run, log };
}
