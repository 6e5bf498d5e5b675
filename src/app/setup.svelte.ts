import * as v from 'valibot';
import { EMBEDDER, findEntry } from '../models/catalogue';
import { defaultModel } from '../models/device';
import { type Identity, identityKey, modelName } from '../models/model';
import { checkDesign, newRun, withJudge } from '../runs/conduct';
import { surelyTooLong } from '../runs/context';
import { canonical, type Design } from '../runs/run';
import type { Preset, Study } from '../runs/study';
import { Preference } from '../storage/preferences';
import { storeRun } from '../storage/runs';
import { bytes, duration, list } from '../ui/format';
import { route } from '../ui/route.svelte';
import { troubleOf } from './advice';
import { lab } from './lab.svelte';
import { machine } from './machine.svelte';

/** The next run of a study, as the user has set it up. */
export class Setup {
  design: Design;
  judges: Identity[] = $state.raw([]);
  chosenModel: Identity | undefined = $state.raw();
  failure = $state('');
  private readonly draft: Preference<Design | undefined>;

  constructor(readonly study: Study) {
    const shape = v.looseObject({
      study: v.literal(study.id),
      protocol: v.literal(study.protocolVersion),
      seed: v.fallback(v.number(), 1),
    });
    this.draft = new Preference(`design:${study.id}`, shape, undefined);
    this.design = $state(structuredClone(study.presets[0]!.design));
  }

  readonly preset: Preset<Design> | undefined = $derived.by(() => {
    const design = canonical(this.design);
    return this.study.presets.find((preset) => canonical(preset.design) === design);
  });

  /** The user's own last design, which outlasts a reload and a look at the presets. */
  get own(): Design | undefined {
    return this.preset ? this.draft.read() : this.design;
  }

  get model(): Identity | undefined {
    const { placement } = machine;
    return (
      this.chosenModel ?? (placement && defaultModel(this.study.needs(this.design), placement))
    );
  }

  readonly problems: string[] = $derived.by(() => {
    const { design, problems = [] } = checkDesign(this.study, this.design, this.judges.length);
    const { model } = this;
    const tooLong = design && model && surelyTooLong(this.study.demands?.(design) ?? [], model);
    if (tooLong) return [tooLong];
    const blind =
      model && this.study.needs(this.design).sight && findEntry(model.id)?.reads === 'text';
    return blind
      ? [
          ...problems,
          `${modelName(model)} cannot see pictures. Choose a vision model, or use word cues.`,
        ]
      : problems;
  });

  /** What pressing the button will download, and how long the run will take if that is known. */
  cost(design = this.design): string {
    const { model, study, judges } = this;
    if (!model) return 'Checking this device…';
    const needed = [model, ...judges, ...(study.needs(design).embedder ? [EMBEDDER] : [])];
    const missing = needed.filter(
      (one, i) =>
        !machine.has(one) &&
        i === needed.findIndex((other) => identityKey(other) === identityKey(one)),
    );
    const names = missing.map(({ id }) => {
      const size = findEntry(id)?.downloadBytes;
      return `${id.split('/')[1]} (${size ? bytes(size) : 'size unknown'})`;
    });
    const download =
      missing.length > 0
        ? `Downloads ${list(names)}, once.`
        : `${modelName(model)} is already on this device.`;
    const pace = this.problems.length === 0 && machine.pace(study.id, model);
    return pace
      ? `${download} The run takes ${duration(pace * study.size(design, judges.length))} here.`
      : download;
  }

  use(design: Design): void {
    this.design = structuredClone($state.snapshot(design));
  }

  remember(): void {
    if (!this.preset && !this.study.personal?.(this.design))
      this.draft.write($state.snapshot(this.design));
  }

  async start(given = this.design, about?: string): Promise<void> {
    const { study, model, judges } = this;
    const { design } = checkDesign(study, $state.snapshot(given), judges.length);
    if (!design || !model || lab.busy) return;
    try {
      const run = judges.reduce(withJudge, newRun(study, design, model, ''));
      if (about) run.name = `${run.name}, ${about}`;
      const id = await storeRun({ run, log: [], pictures: {} });
      route.go(study.id, { show: id });
      this.failure = '';
      await lab.resume(id);
    } catch (error) {
      this.failure = `The run could not be stored. ${troubleOf(error).message}`;
    }
  }
}
