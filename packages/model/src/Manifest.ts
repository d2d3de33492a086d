import * as Schema from "effect/Schema"

/** Written last into a downloaded model's folder, so that a folder with one is whole. */
export const MANIFEST = "solera-model.json"

export const Manifest = Schema.Struct({
  version: Schema.Literal(1),
  name: Schema.String,
  revision: Schema.String,
  /** The SHA-256 of each file. */
  files: Schema.Record(Schema.String, Schema.String),
})
export type Manifest = typeof Manifest.Type
