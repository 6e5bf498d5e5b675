import { messageOf } from '../models/failure';
import type { Study } from '../runs/study';
import type { Dataset } from '../storage/datasets';
import { route } from '../ui/route.svelte';
import type { Member } from './comparison.svelte';
import { type ExampleIndex, loadExampleIndex } from './examples';
import { shelf } from './shelf.svelte';

/** What a study page could show, and which of it the URL names. */
export class Selection {
  examples: ExampleIndex | undefined = $state.raw();
  problem = $state('');

  constructor(private readonly study: Study) {
    loadExampleIndex(study.id).then(
      (index) => (this.examples = index),
      (error) => ([this.examples, this.problem] = [{ runs: {}, ready: [] }, messageOf(error)]),
    );
  }

  readonly allRuns: Member[] = $derived.by(() => [
    ...(shelf.runs ?? [])
      .filter(({ design }) => design.study === this.study.id)
      .map((run) => ({ key: run.id, run, example: false })),
    ...Object.entries(this.examples?.runs ?? {}).map(([key, run]) => ({ key, run, example: true })),
  ]);
  readonly allPeople: Dataset[] = $derived.by(() =>
    (shelf.datasets ?? []).filter(({ study }) => study === this.study.id),
  );

  readonly wanted: string[] = $derived.by(() => [
    ...new Set(route.get('show')?.split(',') ?? this.study.showcases[0]!.examples),
  ]);
  readonly runs: Member[] = $derived(
    this.wanted.flatMap((key) => this.allRuns.filter((member) => member.key === key)),
  );
  readonly people: Dataset[] = $derived(
    this.wanted.flatMap((key) => this.allPeople.filter(({ id }) => id === key)),
  );

  /** Whether all that could be shown is known. */
  get loaded(): boolean {
    return Boolean(this.examples && shelf.runs && shelf.datasets);
  }

  get keys(): string[] {
    return [...this.runs.map(({ key }) => key), ...this.people.map(({ id }) => id)];
  }

  show(keys: string[]): void {
    route.set('show', keys.join());
  }
}
