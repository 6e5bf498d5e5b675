import type { Kind, Question, Reply, ReplyOf } from '../models/model';
import type { Address } from './record';

/** Asks the model in a role, or answers from the log. An address is asked at most once. */
export interface Ask {
  <K extends Kind>(
    role: string,
    address: Address,
    question: Question & { kind: K },
  ): Promise<ReplyOf<K>>;
  /** Resolves when the model would take more questions than wait for it. */
  room?(): Promise<void>;
}

/**
 * Works on one unit after another, so that each fills in whole. A model that answers many questions side by
 * side, as a GPU does, gets as many units at once as fill its batch. No unit may depend on another.
 */
export async function inTurn<U, R>(
  ask: Ask,
  units: U[],
  work: (unit: U) => Promise<R>,
): Promise<R[]> {
  const begun: Promise<R>[] = [];
  for (const unit of units) {
    const own = work(unit);
    begun.push(own);
    await Promise.race([own, ask.room?.() ?? own]);
  }
  return Promise.all(begun);
}

/** The same `ask`, but for the questions that `instead` has a reply for. */
export function except(
  ask: Ask,
  instead: (address: Address, question: Question) => Reply | undefined,
): Ask {
  const own = async (role: string, address: Address, question: Question): Promise<Reply> =>
    instead(address, question) ?? ask(role, address, question);
  return Object.assign(own as Ask, { room: ask.room });
}
