/** Each folder of src/, and the others that it may import. */
const MAY_IMPORT = {
  stats: [],
  models: [],
  tables: ['stats'],
  importer: ['tables', 'stats'],
  runs: ['importer', 'models', 'tables', 'stats'],
  offline: ['models'],
  classroom: ['share', 'runs', 'tables'],
  storage: ['share', 'classroom', 'runs', 'models', 'tables'],
  share: ['runs', 'models', 'tables'],
  charts: ['stats'],
  ui: ['charts', 'runs', 'models', 'tables', 'stats'],
  studies: ['ui', 'charts', 'importer', 'runs', 'models', 'tables', 'stats'],
  cli: ['offline', 'studies', 'share', 'importer', 'runs', 'models', 'tables'],
  app: [
    'offline',
    'studies',
    'ui',
    'charts',
    'storage',
    'share',
    'classroom',
    'importer',
    'runs',
    'models',
    'tables',
    'stats',
  ],
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
      rule(
        `imports-of-${folder}`,
        { path: `^src/${folder}/` },
        { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
      ),
    ),
    rule(
      'no-study-imports-another',
      { path: '^src/studies/([^/]+)/' },
      { path: '^src/studies/', pathNot: '^src/studies/$1/' },
    ),
    rule(
      'no-svelte-in-workers-or-the-command',
      { path: '^(workers/|src/cli/inkblot)' },
      { path: '\\.svelte|node_modules/svelte/', reachable: true },
    ),
    rule('no-test-code-in-the-product', { path: '^(src|workers)/' }, { path: '^test/' }),
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: 'specify' },
};
