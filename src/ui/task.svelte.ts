import { messageOf } from '../models/failure';

/** Something that a button does, which takes a while and may fail. */
export class Task {
  busy = $state(false);
  problem = $state('');

  constructor(private readonly explain: (error: unknown) => string = messageOf) {}

  async run(action: () => Promise<unknown>): Promise<void> {
    [this.busy, this.problem] = [true, ''];
    try {
      await action();
    } catch (error) {
      this.problem = this.explain(error);
    } finally {
      this.busy = false;
    }
  }
}
