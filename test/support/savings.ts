import Papa from 'papaparse';
import { workbook } from './workbook';

// One table, a header and then rows, as each program would save it.

export const csv = (rows, options) => Papa.unparse(rows, { newline: '\n', ...options });

const METADATA = [
  ...[
    'StartDate',
    'EndDate',
    'Status',
    'IPAddress',
    'Progress',
    'Duration (in seconds)',
    'Finished',
    'RecordedDate',
    'ResponseId',
  ],
  ...[
    'RecipientLastName',
    'RecipientFirstName',
    'RecipientEmail',
    'ExternalReference',
    'LocationLatitude',
    'LocationLongitude',
  ],
  ...['DistributionChannel', 'UserLanguage'],
];

export const IP_ADDRESS = '192.0.2.77';

function qualtrics([header, ...rows]) {
  const about = (i, status = 'IP Address', finished = 'True') => [
    ...[
      '2026-03-01 10:00:00',
      '2026-03-01 10:05:00',
      status,
      IP_ADDRESS,
      100,
      300,
      finished,
      '2026-03-01 10:05:01',
      `R_${i}x`,
    ],
    ...['', '', '', '', 40.1, -75.2, status === 'Survey Preview' ? 'preview' : 'anonymous', 'EN'],
  ];
  return [
    [...METADATA, ...header],
    [...METADATA.map((name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')), ...header],
    [...METADATA, ...header].map((name) => JSON.stringify({ ImportId: name })),
    [...about(-1, 'Survey Preview'), ...rows[0]],
    ...rows.map((row, i) => [...about(i), ...row]),
    [...about(-2, undefined, 'False'), ...rows[1]],
  ];
}

function olderQualtrics([header, ...rows]) {
  const names = [
    'ResponseID',
    'ResponseSet',
    'Name',
    'ExternalDataReference',
    'EmailAddress',
    'IPAddress',
    'Status',
    'StartDate',
    'EndDate',
    'Finished',
  ];
  const about = (i, finished) => [
    `R_${i}x`,
    'Default Response Set',
    'Anonymous',
    '',
    '',
    IP_ADDRESS,
    0,
    '2014-03-01',
    '2014-03-01',
    finished,
  ];
  const all = [
    [...names.map((_, i) => `V${i + 1}`), ...header],
    [...names, ...header],
    ...rows.map((row, i) => [...about(i, 1), ...row]),
    [...about(-1, 0), ...rows[0]],
  ];
  return `\uFEFF${csv(all.map((row) => [...row, '']))}`;
}

const records = ([header, ...rows]) =>
  rows.map((row) =>
    Object.fromEntries(header.map((name, j) => [name, row[j] === '' ? null : row[j]])),
  );
const isNumeric = (rows, j) =>
  rows.slice(1).every((row) => typeof row[j] === 'number' || row[j] === '');
const cells = (rows, change) => [
  rows[0],
  ...rows.slice(1).map((row) => row.map((cell, j) => change(cell, isNumeric(rows, j)))),
];

export const SAVINGS = {
  'Qualtrics CSV': (rows) => csv(qualtrics(rows)),
  'an older Qualtrics CSV': olderQualtrics,
  'Qualtrics TSV': (rows) =>
    Buffer.from(`\uFEFF${csv(qualtrics(rows), { delimiter: '\t' })}`, 'utf16le'),
  'Google Forms': ([header, ...rows]) =>
    csv(
      [['Zeitstempel', ...header], ...rows.map((row, i) => [`01.03.2026 10:${i % 60}:07`, ...row])],
      { quotes: true },
    ),
  'an Excel workbook': (rows) =>
    workbook({
      'Read me': [['Spring survey']],
      'Answers & more': [['Spring survey'], [], ...rows],
    }),
  'Excel CSV': (rows) => {
    const local = cells(rows, (cell) =>
      typeof cell === 'number' ? String(cell).replace('.', ',') : cell,
    );
    const padded = [...local.map((row) => [...row, '', '']), rows[0].map(() => '')];
    return Buffer.from(`sep=;\r\n${csv(padded, { delimiter: ';', newline: '\r\n' })}`, 'latin1');
  },
  SPSS: (rows) => `\uFEFF${csv(cells(rows, (cell) => (cell === '' ? ' ' : cell)))}`,
  Stata: (rows) => csv(cells(rows, (cell, numeric) => (cell === '' && numeric ? '.' : cell))),
  R: ([header, ...rows]) =>
    [['', ...header], ...rows.map((row, i) => [String(i + 1), ...row])]
      .map((row, i) =>
        row
          .map((cell) =>
            cell === '' && i > 0
              ? 'NA'
              : typeof cell === 'number'
                ? cell
                : `"${cell.replaceAll('"', '""')}"`,
          )
          .join(),
      )
      .join('\n'),
  pandas: (rows) =>
    csv(
      cells(rows, (cell, numeric) =>
        Number.isInteger(cell) ? cell.toFixed(1) : cell === '' && numeric ? 'NaN' : cell,
      ).map((row, i) => [i ? i - 1 : '', ...row]),
    ),
  JSON: (rows) => JSON.stringify(records(rows), null, 1),
  'JSON Lines': (rows) =>
    records(rows)
      .map((record) => JSON.stringify(record))
      .join('\r\n'),
  'pandas JSON': ([header, ...rows]) =>
    JSON.stringify(
      Object.fromEntries(header.map((name, j) => [name, { ...rows.map((row) => row[j]) }])),
    ),
};
