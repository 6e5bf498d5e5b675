import { differenceBetween } from '../models/engines/endpoint/abilities';
import { modelName } from '../models/model';
import { groupBy, Numbering } from '../stats/grouping';
import { canonical, type Entry, placeOf, type Run, SUBJECT, type WholeRun } from './record';

/** Whether a trial, named by any JSON value, is this run's to conduct. */
export type InPart = (trial: unknown) => boolean;

/** Deals trials out in turn. A protocol meets its trials in the same order on every device. */
export function inPartOf({ manifest: { part } }: Run): InPart {
  const trials = new Numbering<string>();
  return (trial) => !part || trials.of(canonical(trial)) % part.of === part.number - 1;
}

export function partOf(run: Run, number: number, of: number): Run {
  return {
    ...run,
    name: `${run.name}, part ${number} of ${of}`,
    manifest: { ...run.manifest, part: { number, of } },
  };
}

/** The parts of one design on the same models. */
export interface Pool<T> {
  members: T[];
  name: string;
  of: number;
  /** The numbers of the parts that are not here, and of those that are here only unfinished. */
  missing: number[];
  unfinished: number[];
  /** Other models that have run parts of this design. They are never pooled with it. */
  rivals: string[];
}

/** `today` gives a run in today's shape. Members stay as they are stored, since a plan has the hash of that design. */
export function poolsOf<T extends { run: Run }>(
  all: T[],
  today = (run: Run): Run => run,
): Pool<T>[] {
  const parts = all.filter(({ run }) => run.manifest.part);
  const nameOf = ({ run }: T): string => {
    const subject = run.manifest.models[SUBJECT];
    return subject ? modelName(subject) : run.name;
  };
  return [
    ...groupBy(parts, ({ run }) => canonical([today(run).design, run.manifest.part!.of])).values(),
  ].flatMap((alike) => {
    const casts = [...groupBy(alike, ({ run }) => canonical(run.manifest.models)).values()].flatMap(
      byServer,
    );
    return casts.map((members) => {
      const { of } = members[0]!.run.manifest.part!;
      const copies = groupBy(members, ({ run }) => run.manifest.part!.number);
      const numbers = Array.from({ length: of }, (_, i) => i + 1);
      return {
        members,
        name: nameOf(members[0]!),
        of,
        missing: numbers.filter((number) => !copies.has(number)),
        unfinished: numbers.filter((number) =>
          copies.get(number)?.every(({ run }) => !run.complete),
        ),
        rivals: casts.filter((other) => other !== members).map(([first]) => nameOf(first!)),
      };
    });
  });
}

/** Two servers may give one name to different models. */
function byServer<T extends { run: Run }>(parts: T[]): T[][] {
  const agree = ({ run: a }: T, { run: b }: T): boolean =>
    Object.entries(a.manifest.servers ?? {}).every(([role, server]) => {
      const other = b.manifest.servers?.[role];
      return !other || !differenceBetween(server, other);
    });
  const groups: T[][] = [];
  for (const part of parts) {
    const group = groups.find((members) => members.every((member) => agree(member, part)));
    if (group) group.push(part);
    else groups.push([part]);
  }
  return groups;
}

export function poolWarnings({
  members,
  name,
  of,
  missing,
  unfinished,
  rivals,
}: Pool<unknown>): string[] {
  const twice = members.length - (of - missing.length);
  return [
    missing.length > 0 && `Missing, of ${of}: part ${missing.join(', ')}.`,
    unfinished.length > 0 && `Not finished: part ${unfinished.join(', ')}.`,
    twice > 0 &&
      `${twice} ${twice > 1 ? 'files repeat a part, and count' : 'file repeats a part, and counts'} once.`,
    rivals.length > 0 &&
      `Parts run on other models than ${name} and its judges are kept apart: ${rivals.join(', ')}.`,
  ].filter((warning) => warning !== false);
}

/** Of two copies of a part, the further one is kept whole, since devices may round differently. */
export function merged({ members, name, missing, unfinished }: Pool<WholeRun>): WholeRun {
  const kept = [...groupBy(members, ({ run }) => run.manifest.part!.number)]
    .sort(([a], [b]) => a - b)
    .map(
      ([, copies]) =>
        copies.toSorted(
          (a, b) => Number(b.run.complete) - Number(a.run.complete) || b.log.length - a.log.length,
        )[0]!,
    );
  const log = new Map<string, Entry>();
  for (const entry of kept.flatMap((part) => part.log)) {
    const place = placeOf(entry.role, entry.address);
    if (!log.has(place)) log.set(place, entry);
  }
  const [{ run }] = kept as [WholeRun];
  const { app, models, plan } = run.manifest;
  const planned = plan !== undefined && kept.every((part) => part.run.manifest.plan === plan);
  const frames = Object.assign(
    {},
    ...kept.map((part) => part.run.manifest.frames),
  ) as Run['manifest']['frames'];
  const servers = kept.map((part) => part.run.manifest.servers).find(Boolean);
  return {
    run: {
      ...run,
      name,
      complete: missing.length + unfinished.length === 0,
      manifest: { app, models, frames, ...(servers && { servers }), ...(planned && { plan }) },
    },
    log: [...log.values()],
    pictures: Object.assign({}, ...kept.map(({ pictures }) => pictures)) as WholeRun['pictures'],
  };
}
