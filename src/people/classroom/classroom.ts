import { groupBy } from '../../stats/grouping';
import type { Table } from '../tables/table';
import { type Fault, findCodes, type HandIn, unseal } from './hand-in';
import { SMALLEST_GROUP } from '../privacy';
import { erased } from './hiding';
import type { ClassAnswer, ClassQuestion, FilledIn, Questionnaire } from './questionnaire';

export const LONGEST_WORD = 40;

/** A class, as the lecturer's device keeps it. */
export interface Classroom {
  /** As it goes in the link. */
  invitation: string;
  publicKey: Uint8Array;
  secretKey: Uint8Array;
  plan: object;
  /** `read` is set once the lecturer has let a student's written answers through. */
  handIns: (HandIn & { read?: boolean })[];
  /** Whether written answers wait to be read. */
  review: boolean;
  /** The hand-ins as the charts show them, which may lack an answer or have its earlier one. Without it, all that are not waiting. */
  shown?: HandIn[];
  /** Written answers that are never shown. See hiding.ts. */
  hidden: string[];
}

export interface Receipt {
  added: number;
  replaced: number;
  repeated: number;
  refused: { code: string; line: number; fault: Fault }[];
}

function fits(question: ClassQuestion, answer: ClassAnswer): boolean {
  if (answer === null) return true;
  if (question.kind === 'choice') return typeof answer === 'number' && answer in question.options;
  if (typeof answer === 'number') return false;
  if (question.kind === 'words')
    return (
      answer.length === question.fields.length &&
      answer.every((word) => typeof word === 'string' && word.length <= LONGEST_WORD)
    );
  return (
    answer.length === question.items.length &&
    question.items.every((_, place) => (answer as number[]).includes(place))
  );
}

/** Takes in every code in a text. One that is refused changes nothing, and stops no other. */
export function collect(
  classroom: Classroom,
  questionnaire: Questionnaire,
  text: string,
): { handIns: Classroom['handIns']; receipt: Receipt } {
  const handIns = new Map(classroom.handIns.map((handIn) => [handIn.seed, handIn]));
  const receipt: Receipt = { added: 0, replaced: 0, repeated: 0, refused: [] };
  for (const { code, line } of findCodes(text)) {
    const handIn = unseal(code, classroom.secretKey, classroom.publicKey);
    if (typeof handIn === 'string') {
      receipt.refused.push({ code, line, fault: handIn });
      continue;
    }
    const [questions, before] = [
      questionnaire.questions(classroom.plan, handIn.seed),
      handIns.get(handIn.seed),
    ];
    if (
      questions.length !== handIn.answers.length ||
      !questions.every((question, i) => fits(question, handIn.answers[i]!))
    ) {
      receipt.refused.push({ code, line, fault: 'damaged' });
    } else if (before && before.revision >= handIn.revision) {
      receipt.repeated++;
    } else {
      handIns.set(handIn.seed, handIn);
      receipt[before ? 'replaced' : 'added']++;
    }
  }
  // In the order of their seeds, which says nothing of who handed in when.
  return { handIns: [...handIns.values()].sort((a, b) => a.seed - b.seed), receipt };
}

export function writtenIn({ answers }: HandIn): string[] {
  return answers
    .flat()
    .flatMap((word) =>
      typeof word === 'string' && word.trim() ? [word.trim().toLowerCase()] : [],
    );
}

export function isWaiting({ review }: Classroom, handIn: Classroom['handIns'][number]): boolean {
  return review && !handIn.read && writtenIn(handIn).length > 0;
}

function readyIn(classroom: Classroom): HandIn[] {
  return classroom.handIns.filter((handIn) => !isWaiting(classroom, handIn));
}

/** An answer that is ready, and is not in the charts as they now stand. */
interface HeldBack {
  handIn: HandIn;
  place: number;
  /** What a chart can show apart: a question, or a whole code where students' words are shown as theirs. */
  topic: string;
}

function heldBack(classroom: Classroom, questionnaire: Questionnaire): HeldBack[] {
  const shown = new Map((classroom.shown ?? readyIn(classroom)).map((one) => [one.seed, one]));
  return readyIn(classroom).flatMap((handIn) => {
    const questions = questionnaire.questions(classroom.plan, handIn.seed);
    const whole = questions.some(({ kind }) => kind === 'words');
    return questions.flatMap(({ keys }, place) =>
      JSON.stringify(handIn.answers[place]) ===
      JSON.stringify(shown.get(handIn.seed)?.answers[place] ?? null)
        ? []
        : { handIn, place, topic: whole ? '' : JSON.stringify(keys) },
    );
  });
}

function studentsIn(answers: HeldBack[]): number {
  return new Set(answers.map(({ handIn }) => handIn.seed)).size;
}

/** The class after a change. Each topic moves by five students at least, so that none can be told from how it moves. */
export function changed(
  before: Classroom,
  questionnaire: Questionnaire,
  change: Partial<Classroom>,
): Classroom {
  const classroom = erased({ ...before, shown: before.shown ?? readyIn(before), ...change });
  const joining = [...groupBy(heldBack(classroom, questionnaire), ({ topic }) => topic).values()]
    .filter((answers) => studentsIn(answers) >= SMALLEST_GROUP)
    .flat();
  const shown = new Map(classroom.shown!.map((one) => [one.seed, one]));
  for (const { handIn, place } of joining) {
    const { seed, revision, answers } = handIn;
    const earlier = shown.get(seed)?.answers;
    shown.set(seed, {
      seed,
      revision,
      answers: answers.map((answer, i) => (i === place ? answer : (earlier?.[i] ?? null))),
    });
  }
  return { ...classroom, shown: [...shown.values()].sort((a, b) => a.seed - b.seed) };
}

/** The class as an answer table. It has none while it is too small to show. */
export function classTable(
  given: Classroom,
  questionnaire: Questionnaire,
  source: string,
): { table?: Table; warnings: string[] } {
  const classroom = erased(given);
  const students = (classroom.shown ?? readyIn(classroom))
    .map(({ seed, answers }): FilledIn =>
      questionnaire.questions(classroom.plan, seed).flatMap((question, i) => {
        const answer = answers[i]!;
        if (answer === null) return [];
        return [
          {
            question,
            answer:
              question.kind === 'words' ? (answer as string[]).map((word) => word.trim()) : answer,
          },
        ];
      }),
    )
    .filter(({ length }) => length > 0);
  const [waiting, pending] = [
    classroom.handIns.length - readyIn(classroom).length,
    studentsIn(heldBack(classroom, questionnaire)),
  ];
  const held = waiting > 0 ? [`${waiting} of the hand-ins are waiting to be read.`] : [];
  if (pending > 0 && students.length >= SMALLEST_GROUP)
    held.push(
      `${pending} of the hand-ins have answers that are not in the charts yet. A question takes in ${SMALLEST_GROUP} new answers at a time, so that none stands out.`,
    );
  if (students.length < SMALLEST_GROUP) {
    const sofar = students.length + pending;
    const why =
      sofar < SMALLEST_GROUP
        ? `It is shown once ${SMALLEST_GROUP} people have answered. So far: ${sofar}.`
        : `It is shown once ${SMALLEST_GROUP} people have answered the same question. So far ${sofar} have handed in.`;
    return { warnings: [...held, why] };
  }

  const { columns, rows, warnings = [] } = questionnaire.sheet(classroom.plan, students);
  const table = {
    columns: ['source', ...columns],
    rows: rows.map((cells, i) => ({
      number: i + 2,
      cells: [source, ...cells.map((cell) => String(cell ?? ''))],
    })),
    delimiter: '',
  };
  return { table: rows.length > 0 ? table : undefined, warnings: [...held, ...warnings] };
}
