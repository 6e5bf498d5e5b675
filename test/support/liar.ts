/** A line in the layout of LIAR. */
export function liarLine(id, label, statement, party = 'republican') {
  return [
    `${id}.json`,
    label,
    statement,
    'taxes',
    'a-candidate',
    'Senator',
    'Ohio',
    party,
    1,
    2,
    3,
    4,
    5,
    'a speech',
  ].join('\t');
}

export const LIAR_WITH_STRAY_QUOTES = [
  liarLine(1, 'true', '"The bridge is open, he said.'),
  liarLine(2, 'false', 'The river is dry.', 'democrat'),
  liarLine(3, 'half-true', 'The road is long.'),
  liarLine(4, 'false', 'The pipe is 12" wide.'),
  liarLine(5, 'true', 'The tower is tall.', 'none'),
  liarLine(6, 'true', 'Says "the hill" is "steep', 'democrat'),
].join('\n');
