import { hash } from "node:crypto"
import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import { type Embedder, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { layoutOf, readJson, TOKENIZER } from "./Layout.ts"
import { isName, type Model } from "./Library.ts"
import { MANIFEST, Manifest } from "./Manifest.ts"
import type { Setup } from "./runtime/Protocol.ts"
import { makeThread } from "./Thread.ts"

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
  const thread = yield* Effect.acquireRelease(
    Effect.sync(() => makeThread(setup)),
    ({ stop }) => Effect.promise(stop),
  )
  return {
    model: `local ${version.slice(0, 16)}`,
    slow: setup.layout.kind === "encoder",
    embed: Effect.fnUntraced(function* (texts, { kind = "document" } = {}) {
      const answer = yield* Effect.promise(() => thread.ask({ kind, texts }))
      return "error" in answer ? yield* unusable(model, answer.error) : answer.vectors
    }),
  }
})
