import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import sirv from 'sirv';
import { messageOf } from '../models/failure';
import type { ModelFolder } from './model-folder';

export type Handler = (request: IncomingMessage, response: ServerResponse) => void;

const MODELS = '/models/';

/** The site, with the headers that let WebAssembly use threads, and the models under it. */
export function siteHandler(site: string, folder: ModelFolder): Handler {
  const pages = sirv(site, { dev: true, etag: true });
  const models = modelHandler(folder);
  return (request, response) => {
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    if (!request.url?.startsWith(MODELS)) return pages(request, response);
    request.url = request.url.slice(MODELS.length - 1);
    models(request, response);
  };
}

export function modelHandler(folder: ModelFolder): Handler {
  const stored = sirv(folder.directory, { dev: true, extensions: [] });
  return (request, response) => {
    const path = (request.url ?? '').slice(1);
    if (!folder.canFetch(path) || folder.has(path)) return stored(request, response);
    relay(folder, path, request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(502).end(`Could not fetch ${path}: ${messageOf(error)}`);
    });
  };
}

async function relay(
  folder: ModelFolder,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const file = await folder.fetch(path);
  if (!file) return void response.writeHead(404).end();
  try {
    const { size } = file;
    const asked = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? '')?.[1] ?? 0);
    const from = size !== undefined && asked < size ? asked : 0;
    if (size !== undefined) response.setHeader('Content-Length', size - from);
    if (from > 0) response.setHeader('Content-Range', `bytes ${from}-${size! - 1}/${size}`);
    response.writeHead(from > 0 ? 206 : 200);
    await pipeline(file.read(from), response);
  } finally {
    await file.close();
  }
}

export function listen(
  handler: Handler,
  port: number,
  host: string,
): Promise<{ server: Server; url: string }> {
  return new Promise((resolve, reject) => {
    const server = createServer(handler).on('error', reject);
    server.listen(port, host, () => {
      const name = host.includes(':') ? `[${host}]` : host;
      resolve({ server, url: `http://${name}:${(server.address() as AddressInfo).port}/` });
    });
  });
}
