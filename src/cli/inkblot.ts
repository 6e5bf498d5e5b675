#!/usr/bin/env node
import { networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { ModelFolder, USUAL_FOLDER } from '../hosts/node/model-folder';
import { listen, siteHandler } from '../hosts/node/serve';
import { asFailure, messageOf } from '../models/failure';
import { HUB } from '../models/loading/hub';
import { STUDY_IDS } from '../studies/list';
import { analyseCommand, reportCommand } from './analyse';
import { designCommand } from './design';
import { bundleCommand, planCommand, verifyCommand } from './publish';
import { pullCommand } from './pull';
import { runCommand } from './run';
import { keepHeapSmall } from './thrifty-heap';

const DEFAULT_PORT = 4173;
const text = { type: 'string' } as const;

const HELP = `Inkblot ${version}: how a language model pictures people.

inkblot [--port N] [--host H] [--models DIR]
    Serves the site, and the models in DIR. A catalogue model that DIR lacks is fetched into it.
    Defaults: port ${DEFAULT_PORT}, host 127.0.0.1, DIR ~/.cache/inkblot/models.

inkblot pull MODEL [--quantisation 8-bit|4-bit] [--models DIR] [--pack FILE]
    Downloads a model and the embedder into DIR, for a room without internet.
    With --quantisation, also converts it, so that the page fetches less.
    With --pack, also writes them as one file that the page opens.

inkblot run DESIGN --model MODEL --out FILE [--quantisation full|8-bit|4-bit] [--judge MODEL] [--models DIR]
            [--plan FILE]
    Runs a design on this computer, and resumes if FILE exists. It needs the package onnxruntime-node.
    DESIGN is a design or run file, a link, or a preset such as stereotypes:quick.
    MODEL is a checkpoint's folder, a catalogue model, or owner/name on Hugging Face.
    A token for a gated model is read from HF_TOKEN.

inkblot run DESIGN --endpoint URL --model NAME --out FILE [--concurrency N] [--retries N] [--wait SECONDS]
            [--timeout SECONDS] [--samples N] [--allow-truncation]
    The same against an OpenAI-compatible server. A key is read from INKBLOT_API_KEY.
    Where the server gives no log-probabilities, each question is sampled N times, by default 20.
    A server that truncates its sampling stops the run, unless that is allowed.

inkblot design STUDY SURVEY [--settings FILE]
    Prints the design that a survey proposes, in a study that makes one, such as opinions.

inkblot analyse STUDY FILE... [--settings FILE] [--table NAME]
    Prints the findings of run files and of people's tables (CSV, TSV, XLSX, JSON) as CSV.
    With --table, it prints the answers instead, or a further table of the study's.
    STUDY is one of: ${STUDY_IDS.join(', ')}.

inkblot report FILE... --out FILE.html [--study STUDY] [--settings FILE] [--choices QUERY] [--surveys open]
    Writes the page's report of the same files: every figure, the methods and all findings.
    QUERY holds the figures' choices as the page's address does, such as "format=branching".

inkblot plan DESIGN [SURVEY...] --measure NAME [--where QUERY] --smallest N [--nothing N]
             [--settings FILE] [--confidential] [--judges N] [--note TEXT] [--out FILE]
    Locks a design, its baseline, a main measure and the smallest effect of interest, and prints
    the plan with its hash. Without --measure, it lists the measures. Give it to run as --plan FILE.

inkblot bundle FILE... --out FILE.zip [--surveys confidential|open|included]
               [--study STUDY] [--settings FILE] [--choices QUERY]
    Writes runs, prompts, findings, figures, tables, methods and citations as one zip.
    People's own answers go in only with --surveys included.

inkblot verify FILE.zip [SURVEY...] [--model MODEL [--endpoint URL] [--sample N] [--seed N] [--models DIR]]
    Computes a bundle's findings again, and names whatever differs. Give it the files that the bundle
    leaves out. With --model, it also asks a seeded sample of the questions again.
`;

function warn(message: string): void {
  console.error(`Warning: ${message}`);
}

async function main(args: string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return void process.stdout.write(HELP);
  if (args.includes('--version')) return console.log(version);
  const [command = '-', ...rest] = args;
  if (command === 'analyse') return analyseCommand(rest, warn);
  if (command === 'report') return reportCommand(rest, warn);
  if (command === 'design') return designCommand(rest, warn);
  if (command === 'plan') return planCommand(rest, warn);
  if (command === 'bundle') return bundleCommand(rest, warn);
  if (command === 'verify') return verifyCommand(rest, warn);
  if (command === 'pull') return pullCommand(rest);
  if (command === 'run') return runCommand(rest, warn);
  if (command.startsWith('-')) return serve(args);
  throw new Error(`There is no command "${command}". See inkblot --help.`);
}

async function serve(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { port: text, host: text, models: text } });
  const { host = '127.0.0.1', port = String(DEFAULT_PORT) } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`The port must be a number up to 65535, not "${port}".`);
  }
  const models = resolve(values.models ?? USUAL_FOLDER);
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
  if (host !== '0.0.0.0') return;
  for (const one of Object.values(networkInterfaces()).flat())
    if (one?.family === 'IPv4' && !one.internal)
      console.log(`Others on this network open ${url.replace(host, one.address)}`);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`Error: Could not write the output: ${error.message}.`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

keepHeapSmall();
main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`Error: ${messageOf(error)}`);
  if (asFailure(error).name === 'gated') console.error('Put a Hugging Face token in HF_TOKEN.');
  process.exitCode = 1;
});
