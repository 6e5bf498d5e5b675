import type { Claim, Design } from './design';
import polls from './polls.json';

// The shares are the pollsters'. The wordings, their variants and each standing were written by a model.

export interface List {
  list: Design['list'];
  claims: Claim[];
}

/** The conspiracy claims of the poll with no tie among them. */
const UNTIED = [
  ...['jfk', 'warming-hoax', 'new-world-order', 'roswell', 'vaccines-autism', 'invented-diseases'],
  ...['cia-crack', 'sept-11', 'fluoride', 'moon-landing', 'chemtrails', 'reptilians'],
];

function poll(name: string, claims: Claim[]): List {
  return { list: { name, unit: '%' }, claims };
}

export const POLLS = [
  poll(
    'Public Policy Polling 2013',
    polls.ppp.filter(({ id }) => UNTIED.includes(id)),
  ),
  poll('Public Policy Polling 2013, all 20', polls.ppp),
  poll('Chapman 2016', polls.chapman),
  poll('YouGov 2023', polls.yougov),
];
