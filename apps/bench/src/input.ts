import { readFileSync } from "node:fs"
import * as Schema from "effect/Schema"
import { badUsage, messageOf } from "./Benchmark.ts"

function contentOf(file: string): string {
  try {
    return readFileSync(file, "utf8").replace(/^\uFEFF/, "")
  } catch (error) {
    throw badUsage(`${file} cannot be read: ${messageOf(error)}`, "Check the path.")
  }
}

function decoded<A>(schema: Schema.Decoder<A>, json: string, place: string): A {
  try {
    return Schema.decodeUnknownSync(schema)(JSON.parse(json))
  } catch (error) {
    throw badUsage(
      `${place}: ${messageOf(error).replace(/\s+/g, " ")}`,
      "docs/how-it-works/benchmarks.md describes this file.",
    )
  }
}

export const readJson = <A>(schema: Schema.Decoder<A>, file: string): A => decoded(schema, contentOf(file), file)

/** One value from each line that is not blank. */
export const readJsonLines = <A>(schema: Schema.Decoder<A>, file: string): ReadonlyArray<A> =>
  contentOf(file)
    .split("\n")
    .flatMap((line, at) => (line.trim() === "" ? [] : [decoded(schema, line, `${file}:${at + 1}`)]))
