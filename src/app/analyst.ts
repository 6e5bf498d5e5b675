import * as v from 'valibot';
import { named } from '../runs/comparison';
import type { WholeRun } from '../runs/run';
import type { Results, Source } from '../runs/study';
import { readRunFile, writeRunFile } from '../share/run-file';
import { loadWholeRun, storeRun } from '../storage/runs';
import { findStudy } from '../studies/list';
import { checkSize } from '../tables/limits';
import { fetchExample } from './examples';

/** A stored run, or a run file at a URL. */
export type RunAddress = { id: string } | { url: string };

/** All that reads whole logs, off the page's thread. */
export class Analyst {
  private readonly fetched = new Map<string, WholeRun>();

  async analyse(
    studyId: string,
    addresses: RunAddress[],
    settings: unknown,
    draft: boolean,
  ): Promise<Results> {
    const study = findStudy(studyId)!;
    const runs = await Promise.all(addresses.map((address) => this.load(address)));
    const sources = runs.map(({ run, log }): Source => ({ kind: 'run', name: run.name, run, log }));
    return study.analyse(named(sources), v.parse(study.settings, settings), draft);
  }

  async prepare(
    studyId: string,
    file: File,
    options: object,
    onProgress: (share: number) => void,
  ): Promise<unknown> {
    checkSize(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return findStudy(studyId)!.prepare!({ name: file.name, bytes }, options, onProgress);
  }

  async runFile(address: RunAddress): Promise<Blob> {
    return new Blob([writeRunFile(await this.load(address))], { type: 'application/zip' });
  }

  /** Stores a run file's run, and gives its new id. */
  async open(file: Blob): Promise<string> {
    const whole = readRunFile(new Uint8Array(await file.arrayBuffer()));
    const { study } = whole.run.design;
    if (!findStudy(study))
      throw new Error(`This is a run of "${study}", a study that this version of Inkblot lacks.`);
    return storeRun(whole);
  }

  private async load(address: RunAddress): Promise<WholeRun> {
    if ('id' in address) return loadWholeRun(address.id);
    if (!this.fetched.has(address.url)) {
      const response = await fetchExample(address.url);
      this.fetched.set(address.url, readRunFile(new Uint8Array(await response.arrayBuffer())));
    }
    return this.fetched.get(address.url)!;
  }
}
