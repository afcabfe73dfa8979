// Makes a language model of one small layer and random weights, as a GGUF file that llama.cpp loads.

const WIDTH = 32;
const ALIGNMENT = 32;
const TYPES = { uint: 4, int: 5, float: 6, bool: 7, string: 8, array: 9 };
const KINDS = { normal: 1, unknown: 2, control: 3, added: 4, byte: 6 };

/** One token, which starts a tool call and is valid nowhere inside one. */
export const CALL_OPENING = '<tool_call>\n{"name"';

// ChatML, with tools as JSON in tags. Like Gemma's and Mistral's templates, it refuses a system message that is late.
const TEMPLATE = `{%- for message in messages -%}
{%- if message.role == 'system' and not loop.first -%}
{{ raise_exception('The system message must be first') }}
{%- endif -%}
{{ '<|im_start|>' + message.role + '\\n' + (message.content or '') }}
{%- if loop.first and tools -%}{{ '\\nTools: ' }}{%- for tool in tools -%}{{ tool | tojson }}{%- endfor -%}{%- endif -%}
{%- for call in message.tool_calls or [] -%}
{{ '<tool_call>\\n{"name": "' + call.function.name + '", "arguments": ' -}}
{{ (call.function.arguments | tojson) + '}\\n</tool_call>' }}
{%- endfor -%}
{{ '<|im_end|>\\n' }}
{%- endfor -%}
{%- if add_generation_prompt -%}{{ '<|im_start|>assistant\\n' }}{%- endif -%}`;

const number = (method, size) => (value) => {
  const bytes = Buffer.alloc(size);
  bytes[method](size === 8 ? BigInt(value) : value);
  return bytes;
};
const long = number('writeBigUInt64LE', 8);
const WRITERS = {
  uint: number('writeUInt32LE', 4),
  int: number('writeInt32LE', 4),
  float: number('writeFloatLE', 4),
  bool: number('writeUInt8', 1),
  string: (text) => Buffer.concat([long(Buffer.byteLength(text)), Buffer.from(text)]),
};
const { uint, string } = WRITERS;

function field([key, [type, value]]) {
  const head = Array.isArray(value) ? [uint(TYPES.array), uint(TYPES[type]), long(value.length)] : [uint(TYPES[type])];
  return Buffer.concat([string(key), ...head, ...[value].flat().map(WRITERS[type])]);
}

/** Every byte, and the letters in pairs, so that English takes about a token for two bytes. */
function vocabulary() {
  const letters = [...'▁abcdefghijklmnopqrstuvwxyz'];
  const hex = (byte) => byte.toString(16).toUpperCase().padStart(2, '0');
  return [
    ['<unk>', KINDS.unknown],
    ...['<s>', '<|im_end|>', '<|im_start|>', '<|endoftext|>'].map((text) => [text, KINDS.control]),
    [CALL_OPENING, KINDS.added],
    ...Array.from({ length: 256 }, (_, byte) => [`<0x${hex(byte)}>`, KINDS.byte]),
    ...[...letters, ...letters.flatMap((one) => letters.map((two) => one + two))].map((text) => [text, KINDS.normal]),
  ];
}

function tensors(tokens) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff - 0.5;
  const ones = (name) => [name, [WIDTH], () => 1];
  const square = (name) => [`blk.0.${name}`, [WIDTH, WIDTH], random];
  // Left to itself it writes only letters, so that its reply is valid UTF-8. The first dimension says whether it has
  // just written some, and makes a closing quote or the end likely then, so that it is brief.
  const tokenAt = (at) => tokens[Math.floor(at / WIDTH)];
  const isLetters = (at) => tokenAt(at)[1] === KINDS.normal;
  const isEnding = (at) => at % WIDTH === 0 && ['<|im_end|>', '<0x22>'].includes(tokenAt(at)[0]);
  return [
    ['token_embd', [WIDTH, tokens.length], (at) => 100 * (at % WIDTH ? random() : isLetters(at) ? 1 : -1)],
    ['output', [WIDTH, tokens.length], (at) => (isEnding(at) ? 1.6 : isLetters(at) ? random() : 0)],
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map(ones),
    ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map(square),
  ].map(([name, shape, weight]) => {
    const weights = Float32Array.from({ length: shape[0] * (shape[1] ?? 1) }, (_, at) => weight(at));
    return { name: `${name}.weight`, shape, bytes: Buffer.from(weights.buffer) };
  });
}

export const tokenOf = (text) => vocabulary().findIndex(([each]) => each === text);

export function makeTinyModel() {
  const tokens = vocabulary();
  const fields = Object.entries({
    'general.architecture': ['string', 'llama'],
    'llama.context_length': ['uint', 32768],
    'llama.embedding_length': ['uint', WIDTH],
    'llama.feed_forward_length': ['uint', WIDTH],
    'llama.block_count': ['uint', 1],
    'llama.attention.head_count': ['uint', 1],
    'llama.attention.layer_norm_rms_epsilon': ['float', 1e-5],
    'tokenizer.ggml.model': ['string', 'llama'],
    'tokenizer.ggml.tokens': ['string', tokens.map(([text]) => text)],
    'tokenizer.ggml.scores': ['float', tokens.map(() => 0)],
    'tokenizer.ggml.token_type': ['int', tokens.map(([, kind]) => kind)],
    'tokenizer.ggml.bos_token_id': ['uint', 1],
    'tokenizer.ggml.eos_token_id': ['uint', 2],
    'tokenizer.ggml.add_space_prefix': ['bool', 0],
    'tokenizer.chat_template': ['string', TEMPLATE],
  });
  const all = tensors(tokens);
  const parts = [Buffer.from('GGUF'), uint(3), long(all.length), long(fields.length), ...fields.map(field)];
  let offset = 0;
  for (const { name, shape, bytes } of all) {
    parts.push(string(name), uint(shape.length), ...shape.map(long), uint(0), long(offset));
    offset += bytes.length;
  }
  const head = Buffer.concat(parts);
  return Buffer.concat([head, Buffer.alloc(-head.length & (ALIGNMENT - 1)), ...all.map(({ bytes }) => bytes)]);
}
