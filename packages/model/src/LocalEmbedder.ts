import { hash } from "node:crypto"
import { existsSync, statSync } from "node:fs"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import { type Embedder, SoleraError } from "@solera/core"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Foreground } from "./Foreground.ts"
import { layoutOf, readJson, TOKENIZER } from "./Layout.ts"
import { isName, type Model } from "./Library.ts"
import { MANIFEST, Manifest } from "./Manifest.ts"
import type { Setup } from "./runtime/Protocol.ts"
import { makeThread } from "./Thread.ts"

/** Fewer texts are not worth the start of a second thread. */
const WORTH_SHARING = 24

const unusable = ({ name }: Model, why: string): SoleraError =>
  new SoleraError({
    code: "setup",
    message: `The model ${name} cannot be used: ${why.slice(0, 200).replace(/\.?\s*$/, "")}.`,
    hint: `${isName(name) ? `Run \`solera model pull ${name}\`` : "Check that folder"}, or \`solera model use none\`.`,
  })

function setupOf({ name, folder }: Model): Setup & { readonly version: string } {
  if (!existsSync(folder)) throw new Error(isName(name) ? "it is not on this machine" : "there is no such folder")
  const checksums = readJson(Manifest, folder, MANIFEST)?.files
  if (checksums === undefined && isName(name)) throw new Error("its download was cut")
  const layout = layoutOf(folder, checksums && ((file) => file in checksums))
  const stamp = (file: string) => {
    const { size, mtimeMs } = statSync(join(folder, file))
    return [size, mtimeMs]
  }
  const files = [TOKENIZER, layout.weights].map((file) => checksums?.[file] ?? stamp(file))
  return { folder, layout, checksums: checksums ?? {}, version: hash("sha256", JSON.stringify([layout, files])) }
}

/** Reads only the model's settings. Its weights are loaded for the first text, in a thread that ends with the scope. */
export const make = Effect.fnUntraced(function* (
  model: Model,
): Effect.fn.Return<Embedder["Service"], SoleraError, Scope.Scope> {
  const { version, ...setup } = yield* Effect.try({
    try: () => setupOf(model),
    catch: (error) => unusable(model, error instanceof Error ? error.message : String(error)),
  })
  const thread = Effect.acquireRelease(
    Effect.sync(() => makeThread(setup)),
    ({ stop }) => Effect.promise(stop),
  )
  const [threads, slow] = [[yield* thread, yield* thread], setup.layout.kind === "encoder"]
  return {
    model: `local ${version.slice(0, 16)}`,
    slow,
    embed: Effect.fnUntraced(function* (texts, { kind = "document" } = {}) {
      const isShared = slow && texts.length >= WORTH_SHARING && availableParallelism() > 1 && (yield* Foreground)
      const jobs = Arr.zip(threads, isShared ? Arr.split(texts, threads.length) : [texts])
      const answers = yield* Effect.promise(() => Promise.all(jobs.map(([{ ask }, texts]) => ask({ kind, texts }))))
      const vectors: Array<ReadonlyArray<number>> = []
      for (const answer of answers) {
        if ("error" in answer) return yield* unusable(model, answer.error)
        for (const vector of answer.vectors) vectors.push(vector)
      }
      return vectors
    }),
  }
})
