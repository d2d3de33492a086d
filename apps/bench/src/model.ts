import { resolve } from "node:path"
import * as Schema from "effect/Schema"
import { type Arguments, badUsage, type Flag } from "./Benchmark.ts"
import { solera } from "./solera.ts"

const Listed = Schema.Struct({ model: Schema.NullOr(Schema.Struct({ name: Schema.String, folder: Schema.String })) })

export const MODEL_FLAG: Flag = { about: "A pulled model, or ./FOLDER (default: the one that is on)", value: "NAME" }

export async function modelOf(args: Arguments): Promise<{ readonly name: string; readonly folder: string }> {
  const given = args.text("model") ?? process.env.SOLERA_MODEL ?? ""
  const SOLERA_MODEL = given.startsWith(".") ? resolve(given) : given
  const listed = await solera(".", ["model", "list", "--json"], "", { SOLERA_MODEL })
  const { model } = Schema.decodeUnknownSync(Schema.fromJsonString(Listed))(listed)
  if (model === null) throw badUsage("This benchmark needs a model.", "Run `solera model pull`, or give --model.")
  return model
}
