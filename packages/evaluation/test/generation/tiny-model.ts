// The smallest model that llama.cpp will load, as GGUF. Its weights are all zero, so a grammar must say what it answers.
const WIDTH = 32;
const ALIGNMENT = 32;
const TYPES = { u32: 4, i32: 5, f32: 6, text: 8, list: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value) => Buffer.from(Float32Array.of(value).buffer);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const WRITERS = { u32, i32: u32, f32, text };

function field(key, type, value) {
  const head = Array.isArray(value) ? [u32(TYPES.list), u32(TYPES[type]), u64(value.length)] : [u32(TYPES[type])];
  return Buffer.concat([text(key), ...head, ...[value].flat().map(WRITERS[type])]);
}

const hex = (byte) => byte.toString(16).toUpperCase().padStart(2, "0");
const VOCABULARY = [
  ["<unk>", TOKEN.unknown],
  ["<s>", TOKEN.control],
  ["</s>", TOKEN.control],
  ["▁", TOKEN.normal],
  ...Array.from({ length: 256 }, (_, byte) => [`<0x${hex(byte)}>`, TOKEN.byte]),
];

const FIELDS = [
  field("general.architecture", "text", "llama"),
  field("llama.context_length", "u32", 4096),
  field("llama.embedding_length", "u32", WIDTH),
  field("llama.feed_forward_length", "u32", WIDTH),
  field("llama.block_count", "u32", 1),
  field("llama.attention.head_count", "u32", 1),
  field("llama.attention.layer_norm_rms_epsilon", "f32", 1e-5),
  field("tokenizer.ggml.model", "text", "llama"),
  field(
    "tokenizer.ggml.tokens",
    "text",
    VOCABULARY.map(([token]) => token),
  ),
  field(
    "tokenizer.ggml.token_type",
    "i32",
    VOCABULARY.map(([, type]) => type),
  ),
];

const SQUARE = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
const TENSORS = [
  ["token_embd", [WIDTH, VOCABULARY.length]],
  ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => [name, [WIDTH]]),
  ...SQUARE.map((name) => [`blk.0.${name}`, [WIDTH, WIDTH]]),
];

export function tinyModel() {
  const parts = [Buffer.from("GGUF"), u32(3), u64(TENSORS.length), u64(FIELDS.length), ...FIELDS];
  let weightBytes = 0;
  for (const [name, shape] of TENSORS) {
    parts.push(text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(weightBytes));
    weightBytes += shape.reduce((bytes, size) => bytes * size, 4);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header], Math.ceil(header.length / ALIGNMENT) * ALIGNMENT + weightBytes);
}
