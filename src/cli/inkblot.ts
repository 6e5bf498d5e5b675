#!/usr/bin/env node
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { messageOf } from '../models/failure';
import { HUB } from '../models/hosts';
import { STUDIES } from '../studies/list';
import { analyseFiles } from './analyse';
import { ModelFolder } from './model-folder';
import { listen, siteHandler } from './serve';

const DEFAULT_PORT = 4173;

const HELP = `Inkblot ${version}: how a language model pictures people.

inkblot [--port N] [--host H] [--models DIR]
    Serves the site, and the models in DIR. A catalogue model that DIR lacks is fetched into it.
    Defaults: port ${DEFAULT_PORT}, host 127.0.0.1, DIR ~/.cache/inkblot/models.

inkblot analyse STUDY FILE... [--settings FILE]
    Prints the findings of run files and of people's tables (CSV, TSV, XLSX, JSON) as CSV.
    STUDY is one of: ${STUDIES.map(({ id }) => id).join(', ')}.
`;

function warn(message: string): void {
  console.error(`Warning: ${message}`);
}

async function main(args: string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return void process.stdout.write(HELP);
  if (args.includes('--version')) return console.log(version);
  const [command = '-', ...rest] = args;
  if (command === 'analyse') return analyse(rest);
  if (command.startsWith('-')) return serve(args);
  throw new Error(`There is no command "${command}". See inkblot --help.`);
}

async function analyse(args: string[]): Promise<void> {
  const options = { settings: { type: 'string' } } as const;
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [study, ...files] = positionals;
  if (!study) throw new Error('Usage: inkblot analyse STUDY FILE... [--settings FILE]');
  process.stdout.write(await analyseFiles(study, files, values.settings, warn));
}

async function serve(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ args, options: { port: text, host: text, models: text } });
  const { host = '127.0.0.1', port = String(DEFAULT_PORT) } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`The port must be a number up to 65535, not "${port}".`);
  }
  const models = resolve(values.models ?? join(homedir(), '.cache', 'inkblot', 'models'));
  const site = fileURLToPath(new URL('../site', import.meta.url));
  const handler = siteHandler(site, new ModelFolder(models, HUB, warn));
  const { url } = await listen(handler, Number(port), host).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE'
        ? new Error(`Port ${port} is in use. Choose another with --port.`)
        : error;
    },
  );
  console.log(`Inkblot is at ${url}\nModels are kept in ${models}`);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : 1),
);

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`Error: ${messageOf(error)}`);
  process.exitCode = 1;
});
