import { totalmem } from 'node:os';
import { ModelFolder } from '../src/cli/model-folder';
import { listen, modelHandler } from '../src/cli/serve';
import { MemoryStore } from '../src/models/files/file-store';
import { HUB } from '../src/models/hosts';
import type { LoadedModel, LoadRequest } from '../src/models/loading';
import type { Identity } from '../src/models/model';
import { openModel } from '../src/models/open-model';

/** Opens a model on ONNX Runtime for Node, through the page's own code and `models/`. */
export async function openNative(
  identity: Identity,
  more: Partial<LoadRequest> = {},
): Promise<LoadedModel> {
  const folder = new ModelFolder('models', HUB, console.warn);
  const { server, url: host } = await listen(modelHandler(folder), 0, '127.0.0.1');
  try {
    const request = { identity, host, backend: 'native', memory: totalmem(), ...more } as const;
    const model = await openModel(request, new MemoryStore(), () => undefined);
    return Object.assign(model, { backend: request.backend });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
