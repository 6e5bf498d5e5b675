import { Tensor } from '@huggingface/transformers';
import { readArchitecture, type VisionArchitecture } from '../checkpoint/architecture';
import { Checkpoint } from '../checkpoint/checkpoint';
import { llamaGraph } from '../checkpoint/llama-graph';
import { toFloats } from '../checkpoint/safetensors';
import { toPatches, tokensPerPicture, visionGraph } from '../checkpoint/vision-graph';
import type { ModelFiles } from '../files/model-files';
import { LanguageModel, type PictureSlot } from '../language-model';
import { batchRows, type Placement, requireFit, shouldExpand } from '../memory';
import type { Backend, Picture, Quantisation } from '../model';
import { Vocabulary } from '../vocabulary';
import { type Feed, OnnxDecoder } from './onnx-decoder';
import { openSession } from './session';

type See = (id: string, picture: Picture) => Promise<Float32Array>;

/** An encoded picture is about 250 KB. */
const PICTURES_KEPT = 64;

export async function openCheckpoint(
  files: ModelFiles,
  quantisation: Quantisation,
  placement: Placement,
  onFetched: () => void,
): Promise<LanguageModel> {
  const { text, vision } = readArchitecture(await files.json('config.json'));
  const vocabulary = await Vocabulary.open(files, vision !== undefined);
  const checkpoint = await Checkpoint.open(files, quantisation, (parameters) =>
    requireFit(parameters, quantisation, placement),
  );
  onFetched();

  const { backend } = placement;
  const config = {
    model_type: 'llama',
    hidden_size: text.width,
    num_hidden_layers: text.layers,
    num_attention_heads: text.heads,
    num_key_value_heads: text.keyValueHeads,
    head_dim: text.headSize,
  };
  const see = vision && (await openEyes(checkpoint, vision, backend));
  const expand = shouldExpand(checkpoint.parameters, placement);
  const session = await openSession(
    'decoder',
    await llamaGraph(checkpoint, text, expand),
    config,
    backend,
  );
  const table = await checkpoint.whole(`${text.prefix}embed_tokens.weight`);
  const embed = (token: number): Float32Array =>
    toFloats(table.bytes, table.dtype, token * text.width, (token + 1) * text.width);

  const feed = embeddingFeed(text.width, embed, see);
  const decoder = new OnnxDecoder(session, feed, text.context, batchRows(config));
  return new LanguageModel(decoder, vocabulary, vision && pictureSlot(vision));
}

function embeddingFeed(width: number, embed: (token: number) => Float32Array, see?: See): Feed {
  return async (sequences, from, to) => {
    const values = new Float32Array(sequences.length * (to - from) * width);
    let offset = 0;
    for (const { tokens, pictures = [] } of sequences) {
      for (let position = from; position < to; position++, offset += width) {
        const shown = pictures.find(({ at, length }) => position >= at && position < at + length);
        if (shown && see) {
          const start = (position - shown.at) * width;
          values.set((await see(shown.id, shown.picture)).subarray(start, start + width), offset);
        } else {
          values.set(embed(tokens[position]!), offset);
        }
      }
    }
    return { inputs_embeds: new Tensor('float32', values, [sequences.length, to - from, width]) };
  };
}

async function openEyes(
  checkpoint: Checkpoint,
  vision: VisionArchitecture,
  backend: Backend,
): Promise<See> {
  const graph = await visionGraph(checkpoint, vision);
  const encoder = await openSession('encoder', graph, { model_type: 'vit' }, backend);
  const shape = [(vision.imageSize / vision.patchSize) ** 2, 3 * vision.patchSize ** 2];
  const seen = new Map<string, Float32Array>();
  return async (id, picture) => {
    if (!seen.has(id)) {
      if (seen.size === PICTURES_KEPT) seen.delete(seen.keys().next().value!);
      const patches = new Tensor('float32', toPatches(picture, vision), shape);
      const outputs = (await encoder.forward({ patches })) as { image_features: Tensor };
      seen.set(id, outputs.image_features.data as Float32Array);
    }
    return seen.get(id)!;
  };
}

/** SmolVLM's layout for a picture that is not split into tiles. */
function pictureSlot(vision: VisionArchitecture): PictureSlot {
  const [mark, fence] = ['<image>', '<fake_token_around_image>'];
  const length = tokensPerPicture(vision);
  const expansion = `${fence}<global-img>${mark.repeat(length)}${fence}`;
  return { mark, expansion, token: vision.token, length };
}
