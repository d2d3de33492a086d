// The user's models, and which one is on. Both lie outside any repository, so that none can name a model.
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs"
import { basename, dirname, isAbsolute, join } from "node:path"
import { SoleraError } from "@solera/core"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import { userFolder } from "@solera/text/internal/user-folders"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { readJson } from "./Layout.ts"
import { MANIFEST, Manifest } from "./Manifest.ts"

type Env = NodeJS.ProcessEnv

/** The revision is the one that was measured. */
export const DEFAULT = {
  name: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  megabytes: 24,
}

export interface Model {
  /** Its name on the hub, or else its folder. */
  readonly name: string
  readonly folder: string
}

/** This is a stored format. `null` is a user's word that they want no model. */
const Choice = Schema.Struct({
  version: Schema.Literal(1),
  model: Schema.NullOr(Schema.Struct({ name: Schema.String, folder: Schema.String })),
})

export const isName = (text: string): boolean => /^\w[\w.-]{0,95}\/\w[\w.-]{0,95}$/.test(text)

const modelsFolder = (env: Env): string => join(userFolder("cache", { env }), "models")

const choiceFile = (env: Env): string => join(userFolder("config", { env }), "model.json")

/** Where the model of this name lies once it is pulled. The hub ignores case. */
export const named = (name: string, env: Env): Model => ({
  name,
  folder: join(modelsFolder(env), name.toLowerCase().replace("/", "+")),
})

export const onDisk = <A>(what: string, work: () => A): Effect.Effect<A, SoleraError> =>
  Effect.try({
    try: work,
    catch: (error) =>
      new SoleraError({
        code: "storage",
        message: `${what}: ${error instanceof Error ? error.message : error}.`,
        hint: "Make room, or set XDG_CACHE_HOME and XDG_CONFIG_HOME to folders where you may write.",
      }),
  })

export interface Pulled extends Model {
  readonly bytes: number
  /** False for a download that was cut. */
  readonly complete: boolean
}

function pulledAt(folder: string): Pulled {
  const manifest = Option.getOrUndefined(Option.liftThrowable(() => readJson(Manifest, folder, MANIFEST))())
  const sizes = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size)
  return {
    name: manifest?.name ?? basename(folder).replace("+", "/"),
    folder,
    bytes: sizes.reduce((a, b) => a + b, 0),
    complete: manifest !== undefined,
  }
}

export const list = (env: Env): Effect.Effect<ReadonlyArray<Pulled>, SoleraError> =>
  onDisk("The models cannot be listed", () => {
    const root = modelsFolder(env)
    const entries = existsSync(root) ? readdirSync(root, { withFileTypes: true }) : []
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => pulledAt(join(root, name)))
  })

/** Whether the user has ever chosen a model, or none. */
export const hasChosen = (env: Env): boolean => Boolean(env.SOLERA_MODEL?.trim()) || existsSync(choiceFile(env))

/** The model that is on: that of `SOLERA_MODEL`, or else the one that was last chosen. */
export const current = (env: Env): Effect.Effect<Model | undefined, SoleraError> =>
  Effect.suspend(() => {
    const given = env.SOLERA_MODEL?.trim()
    if (!given) {
      const file = choiceFile(env)
      const hint = "Choose again with `solera model use`."
      return Effect.try({
        try: () => readJson(Choice, dirname(file), basename(file))?.model ?? undefined,
        catch: () => new SoleraError({ code: "setup", message: `${file} cannot be read.`, hint }),
      })
    }
    if (given.toLowerCase() === "none") return Effect.undefined
    if (isAbsolute(given)) return Effect.succeed({ name: given, folder: given })
    if (isName(given)) return Effect.succeed(named(given, env))
    const hint = "Give a pulled model's name, a folder's absolute path, or `none`."
    return new SoleraError({ code: "setup", message: "SOLERA_MODEL names no model.", hint })
  })

/** Turns a model on for this user, or all off. */
export const choose = (model: Model | undefined, env: Env): Effect.Effect<void, SoleraError> =>
  onDisk("The choice of a model cannot be saved", () => {
    const choice: typeof Choice.Type = { version: 1, model: model ? { name: model.name, folder: model.folder } : null }
    mkdirSync(dirname(choiceFile(env)), { recursive: true })
    writeAtomically(choiceFile(env), `${JSON.stringify(choice, null, 2)}\n`)
  })

/** Deletes a pulled model, and turns it off if it was the chosen one. */
export const remove = Effect.fnUntraced(function* ({ name, folder }: Pulled, env: Env) {
  const chosen = yield* Effect.orElseSucceed(current({ ...env, SOLERA_MODEL: undefined }), () => undefined)
  if (chosen?.folder === folder) yield* choose(undefined, env)
  yield* onDisk(`${name} cannot be removed`, () => rmSync(folder, { recursive: true, force: true }))
})

/** Changes when a model is pulled again or a file of its folder is replaced. */
export const stampOf = ({ folder }: Model): string =>
  [folder, ...[MANIFEST, ""].map((file) => Option.getOrNull(modifiedAt(join(folder, file))))].join()

const modifiedAt = Option.liftThrowable((path: string) => statSync(path).mtimeMs)
