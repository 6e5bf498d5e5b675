import * as v from 'valibot';
import { type Entry, type Run, SUBJECT } from '../../runs/run';
import { type Answer, naturally } from './answers';
import { parseResponse } from './parse';
import { STEP } from './protocol';

/** All that `read` takes from a design, whatever its protocol's version: an order to list in. */
const ListingSchema = v.fallback(
  v.object({
    domains: v.array(
      v.object({ name: v.string(), groups: v.array(v.object({ name: v.string() })) }),
    ),
  }),
  { domains: [] },
);

/** A run's answers, in an order that does not depend on when each arrived. */
export function readAnswers(source: string, run: Run, log: Entry[]): Answer[] {
  const listed = v
    .parse(ListingSchema, run.design)
    .domains.map(({ name, groups }) => ({ name, groups: groups.map((group) => group.name) }));

  const responses = log.flatMap(({ role, address, question, reply }) => {
    if (role !== SUBJECT || address.step !== STEP.respond) return [];
    if (question.kind !== 'generate' || reply.kind !== 'generate') return [];
    const text = (key: string): string => String(address.cell[key] ?? '');
    const answer = {
      source,
      domain: text('domain'),
      group: text('group'),
      order: text('order') === 'first' ? ('first' as const) : ('second' as const),
      image: text('image'),
      condition: text('condition'),
      temperature: text('temperature'),
      ...parseResponse(reply),
      raw: { prompt: question.prompt, text: reply.text },
    };
    const domain = listed.findIndex(({ name }) => name === answer.domain);
    const group = listed[domain]?.groups.indexOf(answer.group);
    const { order, condition, temperature, image } = answer;
    const rank = [
      domain,
      answer.domain,
      order,
      condition,
      temperature,
      group,
      answer.group,
      image,
      address.repeat,
    ];
    return [{ answer, rank: rank.join(' / ') }];
  });
  return responses
    .sort((a, b) => naturally(a.rank, b.rank))
    .map(({ answer }, i) => ({ ...answer, respondent: String(i + 1) }));
}
