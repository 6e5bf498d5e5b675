import type { Pair } from '../answers';
import { pairLane, type PlacementLane } from './lanes';
import type { Topic } from './reading';

/** Where the visitor has placed the groups. Held in memory only. */
export class Guesses {
  private placed: Record<string, Pair<number>> = $state({});

  of(topic: Topic): Pair<number> | undefined {
    return this.placed[topic.id];
  }

  place(topic: Topic, means: Pair<number>): void {
    this.placed[topic.id] = means;
  }

  lane(topic: Topic, groups: Pair<string>): PlacementLane[] {
    const means = this.of(topic);
    return means ? [pairLane('You', 'var(--ink)', groups, means)] : [];
  }
}
