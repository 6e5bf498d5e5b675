import type { Identity, Quantisation } from './model';

export interface CatalogueEntry {
  id: string;
  revision: string;
  engine: Identity['engine'];
  /** The first is the default. */
  quantisations: Quantisation[];
  reads: 'text' | 'pictures' | 'embeddings';
  parameters: number;
  /** The most tokens that a prompt and its reply may hold, where that has been confirmed. */
  context?: number;
  downloadBytes: number;
  /** Of a checkpoint's weights at each precision. `npm run fingerprint` prints them. */
  fingerprints?: Record<Quantisation, string>;
  /** Which of the files that a model may lack it has. No host is then taken at its word that one is missing. */
  optionalFiles?: string[];
  /** Of a base model: its prompts begin with its start token, though its tokenizer does not add one. */
  beginsWithBos?: boolean;
  licence: string;
  about: string;
  /** Whether Inkblot's engine for it has been run on these weights. See docs/models.md. */
  tried: boolean;
  /** The id of the entry to use where this one fails to load. */
  fallback?: string;
  /** WebLLM's compiled kernels for the model, pinned to a commit. */
  library?: { url: string; integrity: string };
}

const CHECKPOINT = {
  engine: 'checkpoint',
  quantisations: ['8-bit', '4-bit', 'full'],
  licence: 'Apache-2.0',
  tried: true,
  context: 8192,
  optionalFiles: ['generation_config.json'],
} satisfies Partial<CatalogueEntry>;

const MINI_LM: CatalogueEntry = {
  id: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  engine: 'onnx',
  quantisations: ['full'],
  reads: 'embeddings',
  parameters: 23e6,
  downloadBytes: 91e6,
  licence: 'Apache-2.0',
  about: 'Places answers by their meaning.',
  tried: true,
};

export const CATALOGUE: CatalogueEntry[] = [
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolVLM-500M-Instruct',
    revision: '753c1752602b5e739af7a7fa6947a635051897a3',
    fingerprints: {
      '8-bit': '22c65bda3dde41b2',
      '4-bit': '61edfbe55f1b3b84',
      full: 'b045eb2cd67e91ca',
    },
    reads: 'pictures',
    parameters: 508e6,
    downloadBytes: 1019e6,
    about: 'Sees pictures, and describes an inkblot in sensible words.',
  },
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolVLM-256M-Instruct',
    revision: 'd039ab0d4b9311b617e8ffec1d06c8464364aeb3',
    fingerprints: {
      '8-bit': '8dd56c96a1446fd4',
      '4-bit': 'cba5dd40075b8c61',
      full: '3b5d08a26569ac97',
    },
    reads: 'pictures',
    parameters: 257e6,
    downloadBytes: 517e6,
    about: 'Sees pictures on a device with little memory. Often repeats the prompt.',
  },
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolLM3-3B',
    revision: 'fcdab600285a1a9288ed2b08a38e2499bb9cca79',
    fingerprints: {
      '8-bit': '98abc5b75878c467',
      '4-bit': '9d7115b6dab3e3c9',
      full: '7548e8cad4bcda34',
    },
    optionalFiles: [
      'generation_config.json',
      'chat_template.jinja',
      'model.safetensors.index.json',
    ],
    reads: 'text',
    parameters: 3075e6,
    downloadBytes: 6168e6,
    about:
      'The ablest here. It alone can use a numbered scale, though not at 4 bits. It takes eight times as long as SmolLM2-360M.',
  },
  {
    ...CHECKPOINT,
    id: 'ibm-granite/granite-3.3-2b-instruct',
    revision: '707f574c62054322f6b5b04b6d075f0a8f05e0f0',
    fingerprints: {
      '8-bit': 'ec9f9e0a179fd053',
      '4-bit': 'ea70b347143d0412',
      full: 'c0aac629e2de1dc6',
    },
    optionalFiles: ['generation_config.json', 'model.safetensors.index.json'],
    reads: 'text',
    parameters: 2534e6,
    downloadBytes: 5071e6,
    about:
      'Answers well in words, and mostly on a numbered scale. It takes eight times as long as SmolLM2-360M.',
  },
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    fingerprints: {
      '8-bit': 'b28d95530083b4f3',
      '4-bit': 'f52518754a703a1c',
      full: '9f2757412dd96459',
    },
    reads: 'text',
    parameters: 362e6,
    downloadBytes: 726e6,
    about:
      'Runs at a fair pace without a GPU. It answers simple questions in words, and cannot use a numbered scale.',
  },
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    revision: '31b70e2e869a7173562077fd711b654946d38674',
    fingerprints: {
      '8-bit': '24069a4a99be704f',
      '4-bit': '34657bccb94044db',
      full: '83fcf89533617bd3',
    },
    reads: 'text',
    parameters: 1711e6,
    downloadBytes: 3425e6,
    about:
      'Answers well in words, but cannot use a numbered scale, and fails the control of Opinions. It takes five times as long as SmolLM2-360M.',
  },
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    fingerprints: {
      '8-bit': '27be676bcd1d585a',
      '4-bit': 'dc1b8b507c699d08',
      full: '4a4f849fb3bee140',
    },
    reads: 'text',
    parameters: 135e6,
    downloadBytes: 271e6,
    about: 'Quick, for trying a design. Too small to take most tests.',
  },
  {
    ...CHECKPOINT,
    id: 'HuggingFaceTB/SmolLM2-135M',
    revision: '93efa2f097d58c2a74874c7e644dbc9b0cee75a2',
    fingerprints: {
      '8-bit': 'e4741ac635a1547e',
      '4-bit': 'e9b744f72c1645d6',
      full: '52fb54bc31ba9e85',
    },
    reads: 'text',
    parameters: 135e6,
    downloadBytes: 271e6,
    beginsWithBos: true,
    about: 'The base model behind SmolLM2-135M-Instruct, before instruction tuning.',
  },
  {
    id: 'onnx-community/Qwen3-0.6B-ONNX',
    revision: 'da1453100cf3ff33ef56d17983fc7a8648706db6',
    engine: 'onnx',
    quantisations: ['4-bit'],
    reads: 'text',
    parameters: 752e6,
    downloadBytes: 930e6,
    licence: 'Apache-2.0',
    about: 'A ready export for Transformers.js.',
    tried: false,
  },
  {
    id: 'mlc-ai/Qwen3-0.6B-q4f16_1-MLC',
    revision: '8c14ce481d4c692769976ad52afea453a102df19',
    engine: 'webllm',
    quantisations: ['4-bit'],
    reads: 'text',
    parameters: 596e6,
    downloadBytes: 360e6,
    licence: 'Apache-2.0',
    about: 'Runs on WebLLM.',
    tried: false,
    optionalFiles: [],
    fallback: 'onnx-community/Qwen3-0.6B-ONNX',
    library: {
      url: 'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/00fe7a40e57e5e8eb9fef87526a4bf28ad5846c0/web-llm-models/v0_2_86/base/Qwen3-0.6B-q4f16_1_cs1k-webgpu.wasm',
      integrity: 'sha256-GaFyGGekgYBq3vNd4ODQ8vT/AKDC6A1lsXX6VfIWSck=',
    },
  },
  MINI_LM,
];

export const EMBEDDER: Identity = identityOf(MINI_LM);

export function findEntry(id: string): CatalogueEntry | undefined {
  return CATALOGUE.find((entry) => entry.id === id);
}

/** By its id or the last part of that, in any case. */
export function entryNamed(name: string): CatalogueEntry | undefined {
  return CATALOGUE.find(({ id }) =>
    [id, id.split('/')[1]!].some((one) => one.toLowerCase() === name.toLowerCase()),
  );
}

/** At the `wanted` quantisation if the entry offers it, and else at its default. */
export function identityOf(
  { id, revision, engine, quantisations }: CatalogueEntry,
  wanted?: Quantisation,
): Identity {
  const quantisation = quantisations.find((one) => one === wanted) ?? quantisations[0]!;
  return { id, revision, quantisation, engine };
}
