import type { LockedPlan } from '../../hosts/browser/storage/plans';
import type { Design, Run } from '../../runs/record';

type Storage = typeof import('../../hosts/browser/storage/store');

async function hashOf(design: Design): Promise<string> {
  return (await import('../../share/plan')).designHash(design);
}

async function planAmong(plans: LockedPlan[], design: Design): Promise<string | undefined> {
  if (plans.length === 0) return undefined;
  const hash = await hashOf(design);
  return plans.find((one) => one.design === hash)?.text;
}

/** The plans that wait for a run. A run that begins takes its plan with it. */
export class LockedPlans {
  /** The store keeps it current. */
  stored: LockedPlan[] = $state.raw([]);
  /** Those of confidential designs, which a reload forgets. */
  private held: LockedPlan[] = $state.raw([]);

  constructor(private readonly open: () => Promise<Storage>) {}

  of(design: Design): Promise<string | undefined> {
    return planAmong(design.confidential ? this.held : this.stored, design);
  }

  /** Without `text`, the design has no plan from now on. */
  async set(design: Design, text?: string): Promise<void> {
    const hash = await hashOf(design);
    if (!design.confidential) return (await this.open()).setPlan(hash, text);
    const others = this.held.filter((one) => one.design !== hash);
    this.held = text === undefined ? others : [...others, { design: hash, text }];
  }

  /** For a run that has no answers yet. It does not wait for `stored` to be read. */
  async applyTo(run: Run): Promise<Run> {
    const all = run.design.confidential ? this.held : await (await this.open()).lockedPlans();
    const plan = await planAmong(all, run.design);
    return plan === undefined ? run : { ...run, manifest: { ...run.manifest, plan } };
  }
}
