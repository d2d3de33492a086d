import { resolve } from "node:path"
import { SoleraError } from "@solera/core"
import { oneLine } from "@solera/core/internal"
import * as Library from "@solera/model/internal/library"
import * as Effect from "effect/Effect"
import { Invocation } from "../../Invocation.ts"
import { progressBar, warn } from "../../Output.ts"

const loadModels = Effect.promise(() => import("@solera/model/internal"))

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`

/** Loads the model and embeds a text, which also checks its files. Gives the length of its vectors. */
export const tryOut = Effect.fnUntraced(function* (model: Library.Model) {
  const { embed } = yield* (yield* loadModels).LocalEmbedder.make(model)
  const [vector = []] = yield* embed(["hello"])
  return vector.length
}, Effect.scoped)

/** Only a model that runs is turned on. */
export const turnOn = Effect.fnUntraced(function* (model: Library.Model | undefined) {
  const dimensions = model && (yield* tryOut(model))
  yield* Library.choose(model, process.env)
  const overriding = ["SOLERA_EMBEDDINGS_URL", "SOLERA_MODEL"].find((name) => process.env[name])
  if (overriding) yield* warn(`${overriding} is set, and goes before this choice.`)
  return model ? { name: model.name, folder: model.folder, dimensions } : null
})

export const pullAndTurnOn = Effect.fnUntraced(function* (name: string) {
  const [{ Hub }, { streams }] = [yield* loadModels, yield* Invocation]
  const model = yield* Hub.pull(name.trim(), process.env, (file, bytes, total) =>
    streams.progress(`${progressBar(bytes / total)} ${megabytes(bytes)} of ${megabytes(total)}, ${file}`),
  ).pipe(Effect.ensuring(Effect.sync(() => streams.progress(""))))
  return yield* turnOn(model)
})

export const pulled = Effect.fnUntraced(function* (name: string) {
  const { folder } = Library.named(name.trim(), process.env)
  const found = (yield* Library.list(process.env)).find((model) => model.folder === folder)
  if (found) return found
  return yield* new SoleraError({
    code: "usage",
    message: `No model named ${name.slice(0, 200)} has been pulled.`,
    hint: "`solera model list` shows those that have, and `solera model pull NAME` gets one. Write a folder as ./FOLDER.",
  })
})

/** What looks like a name is never taken for a folder, which a repository could supply. */
export function modelMeant(given: string): Effect.Effect<Library.Model | undefined, SoleraError> {
  if (given.trim().toLowerCase() === "none") return Effect.undefined
  return Library.isName(given.trim()) ? pulled(given) : Effect.succeed({ name: resolve(given), folder: resolve(given) })
}

/** Asks a person at a terminal who has never chosen, once. Gives a line for the report; a failure ends nothing else. */
export function offerModel(confirm: (question: string) => Effect.Effect<boolean>): Effect.Effect<string | undefined> {
  const { env, stdin, stderr } = process
  if (!stdin.isTTY || !stderr.isTTY || env.SOLERA_EMBEDDINGS_URL || Library.hasChosen(env)) return Effect.undefined
  const { name, megabytes } = Library.DEFAULT
  return Effect.gen(function* () {
    if (yield* confirm(`Search by meaning too? That downloads ${name} (${megabytes} MB), which then runs offline.`))
      return yield* Effect.as(pullAndTurnOn(name), `Search by meaning is on, with ${name}.`)
    yield* Library.choose(undefined, env)
    return "`solera model pull` turns on search by meaning later."
  }).pipe(Effect.catch(({ message }) => Effect.succeed(`${oneLine(message)} \`solera model pull\` tries again.`)))
}
