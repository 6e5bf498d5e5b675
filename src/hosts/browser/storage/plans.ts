import { database } from './database';

/** A plan that waits for a run, by the hash of its design. */
export interface LockedPlan {
  design: string;
  text: string;
}

const { plans } = database;

export function lockedPlans(): Promise<LockedPlan[]> {
  return plans.toArray();
}

/** Without `text`, the design has no plan from now on. */
export async function setPlan(design: string, text?: string): Promise<void> {
  await (text === undefined ? plans.delete(design) : plans.put({ design, text }));
}

/** Adds a plan unless its design has one already, and says whether it did. */
export function takePlan(plan: LockedPlan): Promise<boolean> {
  return database.transaction('rw', plans, async () => {
    if (await plans.get(plan.design)) return false;
    await plans.add(plan);
    return true;
  });
}
