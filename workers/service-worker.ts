// Isolates the page on hosts that send no headers, so that WebAssembly may use threads.

interface Extendable extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

async function isolated(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.type === 'opaqueredirect') return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, headers });
}

addEventListener('fetch', (event) => {
  const { request } = event as Extendable;
  if (request.mode === 'navigate' || request.destination === 'worker') {
    (event as Extendable).respondWith(isolated(request));
  }
});
