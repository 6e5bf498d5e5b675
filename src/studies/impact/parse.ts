import { list } from '../../ui/format';
import type { Shown } from './prompts';

/** Places in the list, from 0 and from most to least; or what is wrong. Nothing is ever filled in. */
export type Parsed =
  { ranking: number[]; fault?: undefined } | { ranking?: undefined; fault: string };

/** An entry that a reply names, by its place in the list, or words that name none. */
type Mention = number | string;

const NUMBERED = /^\s*(?:rank |place )?#?(\d+)(?:st|nd|rd|th)?\s*[.):]\s*(.*)$/i;
const BULLETED = /^\s*[-•*]\s+(.*)$/;
const LABEL = /^(?:(?:claim|item|theory|entry|number|no\.?|ct)\s*)?[#[(]?(\d+)[\])]?/i;
const SEPARATOR = /\s*(?:,|;|->|→|>|\bfollowed by\b|\bthen\b)\s*/i;
/** The share of an entry's words that a paraphrase must keep. */
const LEAST_OVERLAP = 0.7;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

class Names {
  private readonly names: string[];
  private readonly texts: Set<string>[];

  constructor(
    entries: Shown[],
    /** Whether the list was shown with numbers. */
    readonly numbered: boolean,
  ) {
    this.names = entries.map(({ name }) => wordsOf(name).join(' '));
    this.texts = entries.map(({ text }) => new Set(wordsOf(text)));
  }

  byNumber(digits: string): Mention {
    return Number(digits) >= 1 && Number(digits) <= this.names.length ? Number(digits) - 1 : digits;
  }

  /** Of words that are a label and nothing else. */
  exactly(piece: string): Mention | undefined {
    const bare = piece
      .replace(/^(and|finally|lastly)\s+/i, '')
      .replace(/[.!]\s*$/, '')
      .trim();
    const label = LABEL.exec(bare);
    if (this.numbered && label && /^(\s*\(.*\))?$/.test(bare.slice(label[0].length)))
      return this.byNumber(label[1]!);
    const words = wordsOf(bare).join(' ');
    const place = this.names.findIndex((name) => name === words || `the ${name}` === words);
    return place >= 0 ? place : undefined;
  }

  /** Of a line that begins with an entry's label, name or words, and may go on with reasons. */
  leading(line: string): Mention | undefined {
    const label = LABEL.exec(line);
    if (this.numbered && label && /^\s*($|[-–—:.,(])(?!\d)/.test(line.slice(label[0].length)))
      return this.byNumber(label[1]!);
    const head = this.exactly(line.split(/:| [-–—] | \(/)[0]!);
    if (head !== undefined) return head;
    const words = new Set(wordsOf(line));
    const overlaps = this.texts.map(
      (own) => [...own].filter((word) => words.has(word)).length / own.size,
    );
    const best = Math.max(...overlaps);
    const alone = overlaps.indexOf(best) === overlaps.lastIndexOf(best);
    return best >= LEAST_OVERLAP && alone ? overlaps.indexOf(best) : undefined;
  }
}

/** Such as "Ranking: 3, 12, 1". Words before the first label and after the last are passed over. */
function inlineRun(sentence: string, names: Names): Mention[] {
  const pieces = sentence
    .replace(/^[^]*(:|\bis\b|\bare\b)\s*/, '')
    .replace(/^\[(.*,.*)\]\.?$/, '$1')
    .replace(/^\d+( +\d+){2,}\.?$/, (numbers) => numbers.replace(/ +/g, ','))
    .split(SEPARATOR)
    .filter(Boolean)
    .flatMap((piece) => (names.exactly(piece) === undefined ? piece.split(/\s+and\s+/) : [piece]));
  const found = pieces.map((piece) => names.exactly(piece));
  const [from, to] = [
    found.findIndex((one) => one !== undefined),
    found.findLastIndex((one) => one !== undefined),
  ];
  if (to - from < 1) return [];
  return found.slice(from, to + 1).map((one, i) => one ?? pieces[from + i]!);
}

interface Line {
  /** The number that it begins with. */
  number?: number;
  rest: string;
}

/** Numbers that count 1, 2, 3 are places. Numbers that do not are the entries' own. */
function blockRun(lines: Line[], names: Names): Mention[] {
  const counting = lines.every(({ number }, i) => number === undefined || number === i + 1);
  const found = lines.map(({ number, rest }) => {
    const own = !counting && names.numbered && number !== undefined;
    return names.leading(rest) ?? (own ? names.byNumber(String(number)) : undefined);
  });
  return found.every((one) => one === undefined)
    ? []
    : found.map((one, i) => one ?? lines[i]!.rest);
}

/** Each list in a reply, whether down the page or along a line. */
function runsIn(text: string, names: Names): Mention[][] {
  const runs: Mention[][] = [];
  let block: Line[] = [];
  const close = (): void => {
    runs.push(blockRun(block, names));
    block = [];
  };
  for (const line of text.replace(/\*\*|__|["“”`]/g, '').split('\n')) {
    if (line.trim() === '') continue;
    const [numbered, bulleted] = [NUMBERED.exec(line), BULLETED.exec(line)];
    const inNumbers = block[0]?.number !== undefined;
    if (inNumbers && !numbered && /^\s{2,}/.test(line)) continue;
    if (numbered) {
      const number = Number(numbered[1]);
      const afresh = number === 1 && block.some((other) => other.number === 1);
      if (afresh || !inNumbers) close();
      block.push({ number, rest: numbered[2]! });
    } else if (bulleted || names.exactly(line) !== undefined) {
      if (inNumbers) close();
      block.push({ rest: (bulleted?.[1] ?? line).trim() });
    } else {
      close();
      runs.push(
        ...line
          .split(/(?<=[.!?])\s+(?=\p{Lu})/u)
          .map((sentence) => inlineRun(sentence.trim(), names)),
      );
    }
  }
  close();
  return runs;
}

/** The last list of some length is the answer: reasoning comes before it, and may repeat the input. */
export function parseRanking(text: string, entries: Shown[], numbered: boolean): Parsed {
  const runs = runsIn(text, new Names(entries, numbered)).filter(({ length }) => length >= 2);
  const run = runs.findLast(({ length }) => length > entries.length / 2) ?? runs.at(-1);
  if (!run) return { fault: 'it has no list' };
  if (/\b(least|lowest)\b[^.\n]{0,20}\bto (the )?(most|highest)\b/i.test(text))
    return { fault: 'it goes from least to most' };

  const labelOf = (place: number): string => (numbered ? String(place + 1) : entries[place]!.name);
  const places = run.filter((one) => typeof one === 'number');
  const strangers = run
    .filter((one) => typeof one === 'string')
    .map((words) => `"${words.slice(0, 30)}"`);
  const twice = [...new Set(places.filter((place, i) => places.indexOf(place) < i))].map(labelOf);
  const missing = [...entries.keys()].filter((place) => !places.includes(place)).map(labelOf);
  const faults = [
    twice.length > 0 && `it repeats ${list(twice)}`,
    missing.length > 0 && `it leaves out ${list(missing)}`,
    strangers.length > 0 && `it adds ${list(strangers)}`,
  ].filter(Boolean);
  return faults.length > 0 ? { fault: faults.join('; ') } : { ranking: places };
}

/** The one whole number from 1 to 100 that a reply gives, apart from any mention of the scale. */
export function parseScore(text: string): number | undefined {
  const bare = text.replace(/\b1\s*(\([^)]*\)\s*)?(to|-|–|and)\s*100\b|(out of|\/)\s*100\b/gi, ' ');
  const [first = ''] = bare.split(/(?<=[.!?])\s|\n/).filter((sentence) => /\d/.test(sentence));
  const numbers = [...new Set(first.match(/(?<!\w)-?\d+(\.\d+)?/g))].map(Number);
  const [score = 0] = numbers;
  return numbers.length === 1 && Number.isInteger(score) && score >= 1 && score <= 100
    ? score
    : undefined;
}
