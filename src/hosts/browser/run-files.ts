import { merged, poolsOf } from '../../runs/parts';
import { checkFileSize } from '../../share/archive';
import { checkRun, readRunFile, runFileStream } from '../../share/run-file';
import { findStudy, loadStudy } from '../../studies/list';
import { current } from '../../study/design';
import type { Aim, Measure } from '../../share/planning';
import type { Bundling } from '../../ui/bundle/bundle';
import type { Accounts } from '../../ui/report/accounts';
import type { Addresses, Intended } from './publishing';
import { type RunAddress, runAt } from './run-address';
import { restoreBackup, writeBackup } from './storage/backup';
import { loadWholeRun, picturesFor, storeRun } from './storage/runs';

/** Writes and opens run files, backups, plans and bundles, off the page’s thread. */
export class RunFiles {
  /** A run that comes whole is one that has not been stored, and may lack its pictures. */
  async runFile(address: RunAddress): Promise<Blob> {
    const whole = await runAt(address);
    if (whole.run.design.confidential)
      throw new Error('A run on confidential data is never saved.');
    const pictures = 'run' in address ? await picturesFor(whole.run) : whole.pictures;
    return zipBlob(runFileStream({ ...whole, pictures }));
  }

  /** Stores a run file's run unless it is here already, and gives its id and its study. */
  async open(
    file: Blob,
    onProgress?: (share: number) => void,
  ): Promise<{ id: string; study: string }> {
    const whole = await readRunFile(await bytesOf(file), onProgress);
    const { study } = whole.run.design;
    checkRun(whole.run, await findStudy(study));
    return { id: await storeRun(whole), study };
  }

  /** Stores the parts of one pool as one more run, and gives its id. */
  async merge(ids: string[]): Promise<string> {
    const parts = await Promise.all(ids.map(loadWholeRun));
    const study = await loadStudy(parts[0]!.run.design.study);
    const [pool] = poolsOf(parts, (run) => current(study, run));
    return storeRun(merged(pool!));
  }

  async backup(): Promise<Blob> {
    return new Blob([await writeBackup()], { type: 'application/zip' });
  }

  async restore(file: Blob): ReturnType<typeof restoreBackup> {
    return restoreBackup(await bytesOf(file), async (run) =>
      checkRun(run, await findStudy(run.design.study)),
    );
  }

  async accounts(addresses: Addresses): Promise<Accounts> {
    return (await publishing()).accountsAt(addresses);
  }

  async bundle(addresses: Addresses, bundling: Bundling): Promise<Blob> {
    return (await publishing()).bundleAt(addresses, bundling);
  }

  async measures(intended: Intended): Promise<Measure[]> {
    return (await publishing()).measuresFor(intended);
  }

  async plan(intended: Intended, aim: Aim): Promise<string> {
    return (await publishing()).planFor(intended, aim);
  }
}

/** Loaded late, since few visits need it. */
function publishing(): Promise<typeof import('./publishing')> {
  return import('./publishing');
}

function zipBlob(zip: ReadableStream<Uint8Array>): Promise<Blob> {
  return new Response(zip, { headers: { 'Content-Type': 'application/zip' } }).blob();
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}
