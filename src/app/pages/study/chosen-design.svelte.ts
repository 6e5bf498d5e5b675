import { untrack } from 'svelte';
import { rememberChoices, choicesOf } from '../../../hosts/browser/storage/choices';
import type { OwnDesign } from '../../../hosts/browser/storage/designs';
import { canonical, type Design } from '../../../runs/record';
import { checkDesign, migrated } from '../../../study/design';
import { explain } from '../../services/advice';
import type { RunStore } from '../../services/run-store.svelte';
import type { Setup } from '../../services/setup.svelte';

export interface DesignOption {
  /** A preset's id, an own design's, or `link`. */
  id: string;
  label: string;
  design: Design;
  own?: OwnDesign;
}

/** The edits between one choice of a design and the next. They all go to one design of the user's own. */
class Edits {
  /** As it was last stored. Nothing until a design that is not the user's has been changed. */
  own: OwnDesign | undefined = $state.raw();

  constructor(
    /** The design as it was chosen or last saved. */
    public text: string,
    own?: OwnDesign,
  ) {
    this.own = own;
  }
}

/** Which design a study's page has set up. Every change to it is saved in the list of the user's designs. */
export class ChosenDesign {
  /** The design of the link that the page was opened by. */
  linked: Design | undefined = $state.raw();
  problem = $state('');
  /** Settles once every change so far is stored. */
  saved: Promise<void> = Promise.resolve();
  private edits: Edits;
  private readonly text: string = $derived.by(() => canonical(this.setup.design));

  constructor(
    private readonly setup: Setup,
    private readonly store: RunStore,
  ) {
    this.edits = $state.raw(new Edits(this.text));
    $effect(() => {
      if (this.text !== this.edits.text) untrack(() => this.save());
    });
  }

  private readonly linkedText: string = $derived(canonical(this.linked ?? null));

  /** The user's designs that this version of the study can open, newest first. */
  private readonly owned: DesignOption[] = $derived.by(() =>
    (this.store.designs ?? []).flatMap((own) => this.optionOf(own) ?? []),
  );

  /** The id of the option that is set up, if any is. */
  readonly id: string | undefined = $derived.by(
    () =>
      this.edits.own?.id ??
      this.setup.preset?.id ??
      (this.text === this.linkedText ? 'link' : undefined),
  );

  readonly own: OwnDesign | undefined = $derived(this.owned.find(({ id }) => id === this.id)?.own);

  readonly options: DesignOption[] = $derived.by(() => {
    const { linked, owned, setup } = this;
    const fresh = linked && !setup.presets.has(this.linkedText);
    return [
      ...setup.study.presets,
      ...(fresh ? [{ id: 'link', label: 'From the link', design: linked }] : []),
      ...owned,
    ];
  });

  /** The page opens on it next time. Nothing is saved until it is changed. */
  choose(option: DesignOption): void {
    this.setUp(option.design, option.own);
    rememberChoices(this.setup.study.id, { design: option.id });
  }

  /** For a design from a run or from data. It joins the list at once, unless it is an option already. */
  adopt(design: Design): void {
    const text = canonical(design);
    const option = this.options.find((one) => canonical(one.design) === text);
    if (option) return this.choose(option);
    this.setUp(design);
    this.save();
  }

  /** For a design from the page's address. After a reload, that is one of the user's own. */
  async receive(design: Design): Promise<void> {
    const { study } = this.setup;
    this.setUp(design);
    if (this.setup.preset) return;
    const { edits, text } = this;
    const twins = (await this.stored()).filter(
      (one) => canonical(checkDesign(study, one.design).design ?? null) === text,
    );
    const twin = twins.find(({ id }) => id === choicesOf(study.id).read().design) ?? twins[0];
    if (!twin) this.linked ??= design;
    else if (edits.text === text) edits.own ??= twin.own;
  }

  /** Chooses a preset or an own design by its id, unless the user has chosen or changed one meanwhile. */
  async recall(id: string): Promise<void> {
    const { edits, text } = this;
    const named = (one: DesignOption): boolean => one.id === id;
    const option = this.setup.study.presets.find(named) ?? (await this.stored()).find(named);
    if (option && edits === this.edits && text === this.text) this.choose(option);
  }

  async rename(name: string): Promise<void> {
    const { own } = this;
    if (own) await this.attempt(async () => (await this.store.open()).renameDesign(own.id, name));
  }

  private setUp(design: Design, own?: OwnDesign): void {
    this.setup.design = structuredClone($state.snapshot(design));
    this.edits = new Edits(this.text, own);
  }

  /** As `owned`, which is empty at first. A store that will not open says so itself. */
  private async stored(): Promise<DesignOption[]> {
    const all = await this.store
      .open()
      .then((storage) => storage.newestDesigns())
      .catch(() => []);
    return all.flatMap((own) => this.optionOf(own) ?? []);
  }

  private optionOf(own: OwnDesign): DesignOption | undefined {
    const { study } = this.setup;
    if (own.design.study !== study.id) return undefined;
    const design = migrated(study, own.design);
    return design.protocol === study.version
      ? { id: own.id, label: own.name, design, own }
      : undefined;
  }

  private save(): void {
    const [{ edits, store, text }, { study }] = [this, this.setup];
    const whole = $state.snapshot(this.setup.design);
    const design = study.personal?.(whole) ? study.withoutPeople?.(whole, true) : whole;
    if (!design || design.confidential) {
      this.edits = new Edits(text);
      return;
    }
    edits.text = text;
    this.saved = this.saved.then(() =>
      this.attempt(async () => {
        const { addDesign, newDesign, reviseDesign } = await store.open();
        edits.own = await (edits.own
          ? reviseDesign(edits.own, design)
          : addDesign(newDesign(design)));
        if (edits === this.edits) rememberChoices(design.study, { design: edits.own.id });
      }),
    );
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
      this.problem = '';
    } catch (error) {
      this.problem = `This design could not be saved. ${explain(error)}`;
    }
  }
}
