// Downloads a model from the Hugging Face hub. Nothing else in this package opens a connection.
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { dirname, join } from "node:path"
import { SoleraError } from "@solera/core"
import { writeAtomically } from "@solera/text/internal/atomic-write"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { layoutOf, SETTINGS, TOKENIZER } from "./Layout.ts"
import { DEFAULT, isName, type Model, named, onDisk } from "./Library.ts"
import { MANIFEST, type Manifest } from "./Manifest.ts"

const Hex = Schema.String.check(Schema.isPattern(/^[0-9a-f]{40,64}$/))
const Info = Schema.Struct({ sha: Hex })
/** `oid` is git's hash of a small file. A large one has its SHA-256 under `lfs`. */
const Entry = Schema.Struct({
  path: Schema.String,
  size: Schema.Int,
  oid: Hex,
  lfs: Schema.optional(Schema.Struct({ oid: Hex })),
})
type Entry = typeof Entry.Type

/** WebAssembly addresses 4 GB, and loading takes several copies. */
const MOST_BYTES = 1e9
const SILENCE = "60 seconds"
const RETRIES = 2

export type Progress = (file: string, bytes: number, total: number) => void

const again = (message: string): SoleraError =>
  new SoleraError({
    code: "failure",
    message,
    hint: "Pull it again: the download goes on where it stopped. Behind a proxy, set NODE_USE_ENV_PROXY=1.",
  })

const unfit = (name: string, why: string): SoleraError =>
  new SoleraError({
    code: "usage",
    message: `Solera cannot run ${name}: ${why}.`,
    hint: `Name an ONNX encoder such as ${DEFAULT.name}, or a Model2Vec model.`,
  })

function hubOf(name: string, env: NodeJS.ProcessEnv) {
  const endpoint = (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "")
  const host = URL.parse(endpoint)?.host ?? "HF_ENDPOINT"
  const unreachable = () => again(`The hub at ${host} cannot be reached.`)

  const get = Effect.fnUntraced(function* (path: string, headers: Record<string, string> = {}) {
    const token = env.HF_TOKEN && { authorization: `Bearer ${env.HF_TOKEN}` }
    const response = yield* Effect.tryPromise({
      try: (signal) => fetch(`${endpoint}/${path}`, { headers: { ...headers, ...token }, signal }),
      catch: unreachable,
    }).pipe(Effect.timeoutOrElse({ duration: SILENCE, orElse: unreachable }))
    if (response.ok) return response
    if (![401, 403, 404].includes(response.status)) return yield* again(`The hub answered ${response.status}.`)
    return yield* new SoleraError({
      code: "usage",
      message: `The hub at ${host} does not serve ${name}: it answered ${response.status}.`,
      hint: "Check the name. A private or gated model needs HF_TOKEN.",
    })
  })

  const ask = <S extends Schema.Decoder<unknown>>(schema: S, path: string) =>
    Effect.flatMap(get(`api/models/${name}${path}`), (response) =>
      Effect.tryPromise(() => response.json()).pipe(
        Effect.timeout(SILENCE),
        Effect.flatMap(Schema.decodeUnknownEffect(schema)),
        Effect.mapError(() => again(`${host} does not answer as a model hub does.`)),
      ),
    )
  return { get, ask }
}

/** The file's SHA-256, if it is the one that the hub lists. */
function checksumOf(path: string, { size, oid, lfs }: Entry): string | undefined {
  if (fs.statSync(path, { throwIfNoEntry: false })?.size !== size) return undefined
  const bytes = fs.readFileSync(path)
  const sha256 = createHash("sha256").update(bytes).digest("hex")
  const fits = lfs
    ? sha256 === lfs.oid
    : createHash("sha1").update(`blob ${size}\0`).update(bytes).digest("hex") === oid
  return fits ? sha256 : undefined
}

/**
 * Puts a model into the user's cache, and checks each file against the hub's checksum. Files that are there and whole
 * are kept, so this also mends a damaged model.
 */
export const pull = Effect.fnUntraced(function* (
  given: string,
  env: NodeJS.ProcessEnv,
  progress: Progress,
): Effect.fn.Return<Model, SoleraError> {
  if (!isName(given)) {
    const hint = `A name is OWNER/MODEL, such as ${DEFAULT.name}. For a folder, run \`solera model use\`.`
    return yield* new SoleraError({ code: "usage", message: `"${given.slice(0, 200)}" is no model's name.`, hint })
  }
  const isDefault = given.toLowerCase() === DEFAULT.name.toLowerCase()
  const { name, folder } = named(isDefault ? DEFAULT.name : given, env)
  const hub = hubOf(name, env)
  const revision = isDefault ? DEFAULT.revision : (yield* hub.ask(Info, "")).sha
  const entries = yield* hub.ask(Schema.Array(Entry), `/tree/${revision}?recursive=true`)
  const saving = <A>(work: () => A) => onDisk(`${name} cannot be saved`, work)

  const receive = Effect.fnUntraced(function* ({ path, size }: Entry, part: string) {
    const had = yield* saving(() => fs.statSync(part, { throwIfNoEntry: false })?.size ?? 0)
    if (had >= size && had > 0) return
    const { status, body } = yield* hub.get(
      `${name}/resolve/${revision}/${path}`,
      had > 0 ? { range: `bytes=${had}-` } : {},
    )
    let bytes = status === 206 ? had : 0
    if (bytes === 0) yield* saving(() => fs.writeFileSync(part, ""))
    const cut = () => again(`The download of ${path} was cut at ${bytes} of ${size} bytes.`)
    if (body === null) return
    yield* Stream.fromAsyncIterable<Uint8Array, SoleraError>(body, cut).pipe(
      Stream.timeout(SILENCE),
      Stream.takeWhile(() => bytes <= size),
      Stream.runForEach((chunk) =>
        saving(() => {
          fs.appendFileSync(part, chunk)
          bytes += chunk.length
          progress(path, bytes, size)
        }),
      ),
    )
    if (bytes < size) return yield* cut()
  })

  const download = Effect.fnUntraced(
    function* (entry: Entry) {
      if (entry.size > MOST_BYTES) return yield* unfit(name, `its ${entry.path} is larger than 1 GB`)
      const target = join(folder, entry.path)
      const kept = yield* saving(() => checksumOf(target, entry))
      if (kept !== undefined) return kept
      // By its hash, so that the part of another revision is never continued.
      const part = `${target}.${entry.oid.slice(0, 12)}.part`
      yield* saving(() => fs.mkdirSync(dirname(target), { recursive: true }))
      yield* receive(entry, part)
      const checksum = yield* saving(() => checksumOf(part, entry))
      yield* saving(() => (checksum === undefined ? fs.rmSync(part, { force: true }) : fs.renameSync(part, target)))
      return checksum ?? (yield* again(`The ${entry.path} that arrived does not have the hub's checksum.`))
    },
    Effect.retry({ times: RETRIES, while: ({ code }) => code === "failure" }),
  )

  const files: Record<string, string> = {}
  const downloadAll = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    for (const entry of entries) if (paths.includes(entry.path)) files[entry.path] = yield* download(entry)
  })
  yield* downloadAll(SETTINGS)
  const { weights } = yield* Effect.try({
    try: () => layoutOf(folder, (file) => entries.some(({ path }) => path === file)),
    catch: (error) => {
      if (!fs.existsSync(join(folder, MANIFEST))) fs.rmSync(folder, { recursive: true, force: true })
      return unfit(name, error instanceof Error ? error.message : String(error))
    },
  })
  yield* downloadAll([TOKENIZER, weights])
  const manifest: Manifest = { version: 1, name, revision, files }
  yield* saving(() => writeAtomically(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`))
  return { name, folder }
})
