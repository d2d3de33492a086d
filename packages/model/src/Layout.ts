// What a model's folder holds, as sentence-transformers and Model2Vec write it.
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { decode } from "@solera/text/internal/decoding"
import * as Schema from "effect/Schema"

export const TOKENIZER = "tokenizer.json"

const optional = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))

const Config = Schema.Struct({ model_type: optional(Schema.String) })
const Modules = Schema.Array(Schema.Struct({ type: Schema.String }))
const Pooling = Schema.Struct({
  pooling_mode: optional(Schema.Unknown),
  pooling_mode_cls_token: optional(Schema.Boolean),
  pooling_mode_lasttoken: optional(Schema.Boolean),
})
const Prompts = Schema.Struct({ prompts: optional(Schema.Record(Schema.String, Schema.String)) })
const Length = Schema.Struct({ max_seq_length: optional(Schema.Int) })

/** The small files that say how to run a model. Each may be absent. */
export const SETTINGS: ReadonlyArray<string> = [
  "config.json",
  "modules.json",
  "1_Pooling/config.json",
  "config_sentence_transformers.json",
  "sentence_bert_config.json",
]

const TABLE = "model.safetensors"
/** Smallest first: on WebAssembly a quantised encoder is quicker too, and takes half the memory. */
const ENCODERS = ["onnx/", ""].flatMap((folder) =>
  ["_quantized", "_int8", "_quint8_avx2", ""].map((kind) => `${folder}model${kind}.onnx`),
)

/** As sentence-transformers has it for the MiniLM models, whose ONNX exports leave the setting out. */
const MOST_TOKENS = 256

export interface Layout {
  /** A static model is a table with a row for each token. */
  readonly kind: "static" | "encoder"
  readonly weights: string
  readonly pooling: "mean" | "first" | "last"
  readonly mostTokens: number
  /** Put before each text. */
  readonly prompts: Readonly<Record<"query" | "document", string>>
}

/** Undefined when the file is absent. It throws a sentence that names the file. */
export function readJson<S extends Schema.Decoder<unknown>>(schema: S, folder: string, file: string) {
  const path = join(folder, file)
  if (!existsSync(path)) return undefined
  try {
    return Schema.decodeUnknownSync(Schema.fromJsonString(schema))(decode(readFileSync(path)).text)
  } catch {
    throw new Error(`its ${file} cannot be read`)
  }
}

/** Reads the settings in `folder`. `has` says which files the model has, here or on the hub. It throws why none fits. */
export function layoutOf(folder: string, has = (file: string) => existsSync(join(folder, file))): Layout {
  const modules = (readJson(Modules, folder, "modules.json") ?? []).map(({ type }) => type.replace(/.*\./, ""))
  const isStatic =
    modules.includes("StaticEmbedding") || readJson(Config, folder, "config.json")?.model_type === "model2vec"
  if (!has(TOKENIZER)) throw new Error(`it has no ${TOKENIZER}`)
  const weights = (isStatic ? [TABLE] : ENCODERS).find(has)
  if (weights === undefined)
    throw new Error(isStatic ? `it has no ${TABLE}` : "it has no ONNX file, and is not a static model")
  const further = modules.find((type) => !["Transformer", "StaticEmbedding", "Pooling", "Normalize"].includes(type))
  if (further !== undefined) throw new Error(`it needs a ${further} layer, which Solera does not run`)

  const pooling = readJson(Pooling, folder, "1_Pooling/config.json")
  const prompts = readJson(Prompts, folder, "config_sentence_transformers.json")?.prompts ?? {}
  const isFirst = pooling?.pooling_mode_cls_token || pooling?.pooling_mode === "cls"
  const isLast = pooling?.pooling_mode_lasttoken || pooling?.pooling_mode === "lasttoken"
  return {
    kind: isStatic ? "static" : "encoder",
    weights,
    pooling: isFirst ? "first" : isLast ? "last" : "mean",
    mostTokens: Math.min(
      readJson(Length, folder, "sentence_bert_config.json")?.max_seq_length ?? Infinity,
      MOST_TOKENS,
    ),
    prompts: { query: prompts.query ?? "", document: prompts.document || prompts.passage || "" },
  }
}
