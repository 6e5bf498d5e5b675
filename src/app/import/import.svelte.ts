import { proxy } from 'comlink';
import * as v from 'valibot';
import { type Mapping, MappingSchema, SavedMappingSchema } from '../../importer/mapping';
import { newDataset } from '../../storage/datasets';
import { troubleOf } from '../advice';
import { shelf } from '../shelf.svelte';
import { Background } from '../workers';
import type { Intake, Opened, Trial } from './intake';

const LARGEST_MAPPING = 20e6;

/** One file on its way in. */
export class Importing {
  file: File | undefined = $state.raw();
  opened: Opened | undefined = $state.raw();
  mapping: Mapping | undefined = $state();
  trial: Trial | undefined = $state.raw();
  /** While the worker is at it. The share is unknown except while it reads. */
  busy: { share?: number } | undefined = $state.raw();
  problem = $state('');
  private turn = 0;
  private readonly intake = new Background<Intake>(
    () => new Worker(new URL('../../../workers/intake.ts', import.meta.url), { type: 'module' }),
  );

  constructor(private readonly studyId: string) {}

  /** A file that cannot be read leaves the one before it as it was. */
  async read(file: File, saved?: Mapping): Promise<void> {
    await this.guarded(file.name, async () => {
      const report = proxy((share: number) => void (this.busy &&= { share }));
      const opened = await this.intake.call((intake) =>
        intake.read(this.studyId, file, saved, report),
      );
      [this.file, this.opened, this.mapping, this.trial] = [
        file,
        opened,
        opened.mapping,
        undefined,
      ];
    });
  }

  chooseSheet(sheet: string): Promise<void> {
    return this.read(this.file!, v.parse(MappingSchema, { sheet }));
  }

  async loadMapping(file: File): Promise<void> {
    const schema = v.pipe(
      v.string(),
      v.parseJson(undefined, 'This is not a saved mapping.'),
      SavedMappingSchema,
    );
    const parsed = v.safeParse(schema, await file.slice(0, LARGEST_MAPPING).text());
    if (parsed.success && parsed.output.mapping)
      return this.read(this.file!, parsed.output.mapping);
    this.problem = `${file.name}: ${parsed.issues?.[0].message ?? 'These settings hold no mapping.'}`;
  }

  /** Call whenever the mapping changes. */
  async attempt(mapping: Mapping): Promise<void> {
    const turn = ++this.turn;
    await this.guarded(this.file!.name, async () => {
      const trial = await this.intake.call<Trial>((intake) => intake.attempt(mapping));
      if (turn === this.turn) this.trial = trial;
    });
  }

  /** Gives the new dataset's id, unless it could not be kept. */
  async keep(name: string, confidential: boolean): Promise<string | undefined> {
    const dataset = newDataset({
      study: this.studyId,
      name,
      confidential,
      rows: this.trial && 'rows' in this.trial ? this.trial.rows : 0,
    });
    await this.guarded(name, async () => {
      const table = await this.intake.call((intake) =>
        intake.finish($state.snapshot(this.mapping!)),
      );
      await shelf.addDataset({ dataset, table });
    });
    return this.problem ? undefined : dataset.id;
  }

  close(): void {
    this.intake.stop();
  }

  private pending = 0;

  private async guarded(name: string, work: () => Promise<void>): Promise<void> {
    this.pending++;
    [this.busy, this.problem] = [{}, ''];
    try {
      await work();
    } catch (error) {
      this.problem = `${name}: ${troubleOf(error).message}`;
    } finally {
      if (--this.pending === 0) this.busy = undefined;
    }
  }
}
