import fc from 'fast-check';
import { deflateSync, strToU8 } from 'fflate';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { unpack } from '../../../src/bytes/packing';
import { changed, classTable, collect } from '../../../src/people/classroom/classroom';
import { newKeys, seal, unseal } from '../../../src/people/classroom/hand-in';
import {
  invite,
  planIn,
  readInvitation,
  writeInvitation,
} from '../../../src/people/classroom/invitation';
import { groupBy } from '../../../src/stats/grouping';
import { pick, seededRandom, shuffled } from '../../../src/stats/random';
import { presetDesign } from '../../../src/study/design';
import { findStudy, STUDIES_OF_PEOPLE } from '../../support/studies';
import { withoutSmallCells } from '../../../src/people/privacy';
import { markOf, restored } from '../../../src/people/classroom/hiding';
import { studentsNeeded } from '../../../src/people/classroom/needed';
import { resultsOf } from '../../../src/study/analyse';

async function openClass(
  id,
  more = {},
  planned = (study, { planOf }) => planOf(study.presets[1].design),
) {
  const study = findStudy(id);
  const { questionnaire } = await study.people();
  const plan = planned(study, questionnaire);
  const classroom = {
    ...newKeys(),
    invitation: '',
    plan,
    handIns: [],
    review: false,
    hidden: [],
    ...more,
  };
  const answersOf = (seed) => {
    const random = seededRandom(seed, 'answers');
    return questionnaire
      .questions(plan, seed)
      .map(({ kind, options, fields, items }) =>
        kind === 'choice'
          ? pick([...options.keys()], random)
          : kind === 'words'
            ? fields.map(() => pick(['bat', 'Moth', 'rude'], random))
            : shuffled([...items.keys()], random),
      );
  };
  const codeOf = (seed, revision = 1, answers = answersOf(seed)) =>
    seal({ seed, revision, answers }, classroom.publicKey);
  const take = (text) => {
    const { handIns, receipt } = collect(classroom, questionnaire, text);
    classroom.handIns = handIns;
    return receipt;
  };
  const takeFrom = (students) =>
    take(Array.from({ length: students }, (_, seed) => codeOf(seed)).join('\n'));
  return {
    study,
    questionnaire,
    plan,
    classroom,
    answersOf,
    codeOf,
    take,
    takeFrom,
    table: () => classTable(classroom, questionnaire, 'Class'),
  };
}

describe.each(STUDIES_OF_PEOPLE.map(({ id }) => id))('a class on %s', (id) => {
  test('gets the same questions from a short link, and is a source in the findings', async () => {
    const { study, questionnaire, plan, classroom, takeFrom, table } = await openClass(id);
    const link = writeInvitation(invite(study, questionnaire, plan, classroom.publicKey));
    expect(link.length).toBeLessThan(120);
    expect(
      questionnaire.questions(
        planIn(
          readInvitation(link),
          presetDesign(study, readInvitation(link).preset),
          questionnaire,
        ),
        7,
      ),
    ).toEqual(questionnaire.questions(plan, 7));

    expect(takeFrom(30)).toEqual({ added: 30, replaced: 0, repeated: 0, refused: [] });
    const { findings } = study.analyse(
      [{ kind: 'table', name: 'Class', table: table().table }],
      v.parse(study.settings, {}),
      true,
    );
    expect(
      findings.filter(({ keys, value }) => keys.source === 'Class' && value !== undefined).length,
    ).toBeGreaterThan(3);
  });

  test('is not shown until five have answered', async () => {
    const { takeFrom, table } = await openClass(id);
    takeFrom(4);
    expect(table()).toEqual({ warnings: ['It is shown once 5 people have answered. So far: 4.'] });
  });
});

test('free association follows the paper: four of twelve pictures, one order, and routine asked last', async () => {
  const study = findStudy('association');
  const { questionnaire } = await study.people();
  const plan = questionnaire.planOf(study.presets[2].design);
  const students = Array.from({ length: 60 }, (_, seed) => questionnaire.questions(plan, seed));
  for (const questions of students) {
    const written = questions.filter(({ kind }) => kind === 'words');
    expect([
      new Set(written.map(({ picture }) => picture)).size,
      new Set(written.map(({ keys }) => keys.order)).size,
    ]).toEqual([4, 1]);
    expect(questions.slice(written.length).map(({ options }) => options)).toEqual(
      written[0].keys.order === 'first' ? [['morning person', 'night person']] : [],
    );
  }
  expect(new Set(students.flat().map(({ picture }) => picture)).size).toBe(12 + 1);
  expect(new Set(students.map(([{ keys }]) => keys.order))).toEqual(new Set(['first', 'second']));
});

test('a ranking and a placement reach the table as they were meant', async () => {
  const ranking = await openClass('impact');
  for (let seed = 0; seed < 5; seed++) {
    const [{ items }] = ranking.questionnaire.questions(ranking.plan, seed);
    ranking.take(
      ranking.codeOf(seed, 1, [[...items.keys()].sort((a, b) => items[b].truth - items[a].truth)]),
    );
  }
  const { findings } = ranking.study.analyse(
    [{ kind: 'table', name: 'Class', table: ranking.table().table }],
    {},
  );
  expect(findings.find(({ measure }) => measure === 'spearman').value).toBe(1);

  const placing = await openClass('stereotypes');
  for (let seed = 0; seed < 5; seed++)
    placing.take(
      placing.codeOf(
        seed,
        1,
        placing.questionnaire
          .questions(placing.plan, seed)
          .map(({ keys, options }) => (keys.group === 'Republican' ? options.length - 1 : 0)),
      ),
    );
  const rows = placing.table().table.rows.map(({ cells }) => cells.slice(1).join());
  expect(rows).toContain('liberal_conservative,Republican,predicted,7,7,5');
  expect(rows).toContain('liberal_conservative,Democrat,predicted,1,7,5');
});

test('in a chat, a repeat counts once, a later code replaces, and bad codes are named while the rest are kept', async () => {
  const [{ codeOf, take, classroom }, other] = [
    await openClass('association'),
    await openClass('association'),
  ];
  const [first, whole] = [codeOf(1), codeOf(5)];
  const chat = [
    `10:01 A: here you go ${first} :)`,
    `10:02 B: ${codeOf(2).toLowerCase()}`,
    `10:02 A: ${first}`,
    `10:03 C: ${whole.slice(0, 90)}`,
    `10:03 D: ${other.codeOf(3)}`,
    `10:04 E: ${whole.replace(/(?<=^.{60})./, (letter) => (letter === 'A' ? 'B' : 'A'))}`,
    `10:05 B: sorry, this one ${codeOf(2, 2)} not ${codeOf(2, 1)}`,
    `10:06 F: ${codeOf(6, 1, [0])} ${whole.replace('INK1', 'INK2')}`,
    `> ${codeOf(4).replace(/.{50}/g, '$&\r\n> ')}`,
  ];
  const { refused, ...counts } = take(chat.join('\n'));
  expect(counts).toEqual({ added: 3, replaced: 1, repeated: 2 });
  expect(refused.map(({ line, fault }) => `${line} ${fault}`)).toEqual([
    '4 damaged',
    '5 from another class',
    '6 damaged',
    '8 damaged',
    '8 from a newer Inkblot',
  ]);
  expect(classroom.handIns.map(({ seed, revision }) => [seed, revision])).toEqual([
    [1, 1],
    [2, 2],
    [4, 1],
  ]);
});

test('a classmate, who has the link, cannot open a code or tell that two are alike', async () => {
  const { codeOf, classroom } = await openClass('ideal-points');
  expect(unseal(codeOf(1), newKeys().secretKey, classroom.publicKey)).toBe('damaged');
  expect(unseal(codeOf(1), classroom.publicKey, classroom.publicKey)).toBe('damaged');
  expect(codeOf(1).slice(70, 90)).not.toBe(codeOf(1).slice(70, 90));
});

test('a cut or changed code or link is never taken for another', async () => {
  const { study, questionnaire, plan, classroom, codeOf, take } = await openClass('impact');
  const [code, link] = [
    codeOf(1),
    writeInvitation(invite(study, questionnaire, plan, classroom.publicKey)),
  ];
  const spoilt = (text, at, cut) =>
    cut
      ? text.slice(0, at)
      : `${text.slice(0, at)}${text[at] === '7' ? '8' : '7'}${text.slice(at + 1)}`;
  const property = fc.property(
    fc.nat(code.length - 11),
    fc.nat(link.length - 1),
    fc.boolean(),
    (inCode, inLink, cut) => {
      expect(take(spoilt(code, 5 + inCode, cut))).toMatchObject({
        added: 0,
        refused: [{ fault: 'damaged' }],
      });
      expect(() => readInvitation(spoilt(link, inLink, cut))).toThrow('This link is damaged');
    },
  );
  fc.assert(property, { seed: 1 });
  expect(() => unpack(deflateSync(strToU8(JSON.stringify('x'.repeat(2 ** 20)))))).toThrow(
    'limit of 1 MB',
  );
});

test('written answers wait to be read, a hidden one never reaches the table, and a small group is not shown', async () => {
  const { classroom, codeOf, answersOf, take, table } = await openClass('association', {
    review: true,
    hidden: ['rude'],
  });
  const seeds = Array.from({ length: 40 }, (_, seed) => seed)
    .filter((seed) => answersOf(seed).length === 5)
    .slice(0, 9);
  take(seeds.map((seed, i) => codeOf(seed, 1, answersOf(seed).with(4, Number(i < 4)))).join(' '));
  expect(table().table).toBeUndefined();

  classroom.handIns.forEach((handIn) => (handIn.read = true));
  const { table: shown, suppressed } = withoutSmallCells(
    findStudy('association').answers,
    table().table,
  );
  expect(suppressed).toBe(true);
  expect(shown.rows).toHaveLength(5 * 4);
  expect(JSON.stringify(shown)).not.toMatch(/night person|rude/);
});

const dealt =
  (preset) =>
  (study, { planOf, dealt: deal = (plan) => plan }) =>
    deal(planOf(presetDesign(study, preset)));
const shownOf = ({ study, table }) =>
  resultsOf(
    study,
    [{ kind: 'table', name: 'Class', table: table().table, private: true }],
    {},
    'draft',
  );

test.each([...STUDIES_OF_PEOPLE.map(({ id }) => [id, 'class@1']), ['stereotypes', 'morals@1']])(
  'a class of 20 on %s, %s, loses next to nothing to the rule of five, and no student is singled out',
  async (id, preset) => {
    const room = await openClass(id, {}, dealt(preset));
    expect(studentsNeeded(room.questionnaire.leastShare?.(room.plan))).toBeLessThanOrEqual(20);
    room.takeFrom(20);
    const whole = room.table().table;
    expect(withoutSmallCells(room.study.answers, whole).table.rows.length).toBeGreaterThan(
      0.95 * whole.rows.length,
    );
    const results = shownOf(room);
    expect(results.findings.filter(({ keys }) => keys.source === 'Class').length).toBeGreaterThan(
      3,
    );
    expect(results.findings.filter(({ keys }) => keys.respondent || keys.repeat)).toEqual([]);
    expect(
      resultsOf(
        room.study,
        [
          {
            kind: 'table',
            name: 'Class',
            table: {
              ...whole,
              rows: [...whole.rows, { number: 0, cells: whole.rows[0].cells.with(0, 'Lone') }],
            },
            private: true,
          },
        ],
        {},
        'draft',
      ).warnings.join(),
    ).toContain('fewer than 5');
    if (id === 'association') return;
    const { columns, rows } = room.study.answerSheet(results);
    expect(
      rows.filter((row) => row[columns.indexOf('respondent')] || row[columns.indexOf('repeat')]),
    ).toEqual([]);
  },
);

// SciPy's binom.cdf(4, n, p) is 0.059 and 0.038 for 15 and 16 at 1/2, and 0.059 and 0.046 for 24 and 25 at 1/3.
test('the class that is needed is the binomial’s', () => {
  expect([1, 1 / 2, 1 / 3].map(studentsNeeded)).toEqual([5, 16, 25]);
});

test('a topic that eleven of twelve skip has no figure', async () => {
  const room = await openClass('stereotypes');
  const skipping = (seed) =>
    room.questionnaire
      .questions(room.plan, seed)
      .map(({ keys }) => (seed > 0 && keys.item === 'liberal_conservative' ? null : 0));
  room.take(
    Array.from({ length: 12 }, (_, seed) => room.codeOf(seed, 1, skipping(seed))).join(' '),
  );
  const items = new Set(shownOf(room).answers.map(({ item }) => item));
  expect([items.has('liberal_conservative'), items.size > 0]).toEqual([false, true]);
});

test('the charts move by five codes at least, a changed answer among them', async () => {
  const { classroom, questionnaire, codeOf, answersOf } = await openClass('ideal-points');
  let now = classroom;
  const add = (code) => {
    now = changed(now, questionnaire, { handIns: collect(now, questionnaire, code).handIns });
    return JSON.stringify(classTable(now, questionnaire, 'Class').table);
  };
  const codes = [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => codeOf(seed));
  const [skipped, revised] = [codeOf(50, 1, answersOf(50).fill(null)), codeOf(0, 2, answersOf(99))];
  const tables = [...codes, skipped, revised, codeOf(8)].map(add);
  expect(tables.flatMap((table, i) => (table !== tables[i - 1] ? i : []))).toEqual([4, 10]);
});

test.each(['stereotypes', 'misinformation', 'ideal-points', 'opinions'])(
  'in %s no question moves by fewer than five answers, and no more than four wait, whoever skips or changes what',
  async (id) => {
    const { classroom, questionnaire, answersOf } = await openClass(id);
    const byQuestion = (handIns) =>
      groupBy(
        handIns.flatMap(({ seed, answers }) =>
          questionnaire
            .questions(classroom.plan, seed)
            .map(({ keys }, i) => ({ topic: JSON.stringify(keys), seed, answer: answers[i] })),
        ),
        ({ topic }) => topic,
      );
    const differences = (later, earlier) =>
      [...later].map(
        ([topic, given]) =>
          given.filter(
            ({ seed, answer }) =>
              answer !== (earlier.get(topic)?.find((one) => one.seed === seed)?.answer ?? null),
          ).length,
      );
    const random = seededRandom(1);
    const [handIns, moves] = [new Map(), []];
    let now = { ...classroom, shown: [] };
    for (let revision = 1; revision <= 40; revision++) {
      const seed = pick([...Array(25).keys()], random);
      const answers = answersOf(seed).map(() => pick([0, 1, null], random));
      handIns.set(seed, { seed, revision, answers });
      const before = byQuestion(now.shown);
      now = changed(now, questionnaire, { handIns: [...handIns.values()] });
      moves.push(...differences(byQuestion(now.shown), before).filter(Boolean));
      expect(Math.max(...differences(byQuestion(now.handIns), byQuestion(now.shown)))).toBeLessThan(
        5,
      );
    }
    expect(new Set(moves)).toEqual(new Set([5]));
  },
);

test('a hidden word is erased however it is written, from later codes too, and can be brought back', async () => {
  const { classroom, questionnaire, codeOf, answersOf } = await openClass('association');
  const saying = (seed, word) =>
    codeOf(seed, 1, answersOf(seed).with(0, [word, 'crude', '', '', '', '', '']));
  const add = (to, text) =>
    changed(to, questionnaire, { handIns: collect(to, questionnaire, text).handIns });
  const before = add(
    classroom,
    ['Markword', 'markword!', 'a big MARKWORD', 'x', 'y']
      .map((word, seed) => saying(seed, word))
      .join(' '),
  );
  const hidden = add(
    changed(before, questionnaire, {
      hidden: [markOf(before, 'markword'), markOf(before, 'rude')],
    }),
    saying(9, '“markword”'),
  );
  expect(JSON.stringify(hidden)).not.toMatch(/markword/i);
  expect(hidden.handIns.map(({ answers }) => answers[0][1])).toEqual(Array(6).fill('crude'));
  expect(
    changed(hidden, questionnaire, restored(hidden, before, 'markword')).shown[1].answers[0][0],
  ).toBe('markword!');
});
