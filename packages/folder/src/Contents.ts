import { type Dirent, existsSync, readdirSync, readFileSync } from "node:fs"
import { basename, join, posix } from "node:path"
import { Masker, type SoleraError } from "@solera/core"
import { Board } from "@solera/flows"
import { YamlFile } from "@solera/flows/internal"
import { SecretMasker, Vault } from "@solera/secrets"
import { envFilesAround, leftovers } from "@solera/secrets/internal"
import { decode, withLineFeeds } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Guard from "./Guard.ts"
import { ARCHIVE, CONNECTION, INSTRUCTIONS, identityFile, SECRETS } from "./Layout.ts"

export interface Connection {
  readonly name: string
  readonly description: string
  readonly secrets: ReadonlyArray<{ readonly name: string; readonly filled: boolean }>
  /** Whether every secret is filled. */
  readonly ready: boolean
  /** Python packages. */
  readonly deps: ReadonlyArray<string>
  /** Its documentation. Like all paths here, from the folder's root. */
  readonly files: ReadonlyArray<string>
}

export interface Module {
  readonly name: string
  readonly description: string
  readonly version: string
  readonly author: string
  readonly tags: ReadonlyArray<string>
  readonly files: ReadonlyArray<string>
}

/** An agent folder as it is on disk. It holds the names of secrets, never their values. */
export interface Contents {
  readonly root: string
  readonly name: string
  readonly description: string
  readonly port: number | null
  readonly instructions: string
  readonly connections: ReadonlyArray<Connection>
  readonly modules: ReadonlyArray<Module>
  readonly flows: ReadonlyArray<Board.Flow>
  /** What the archive holds, such as `modules/old`. Its files are not listed. */
  readonly archive: ReadonlyArray<string>
  readonly problems: ReadonlyArray<Board.Problem>
}

const { text, texts } = YamlFile
const named = { name: Schema.NonEmptyString, description: text }
const Port = Schema.String.check(
  Schema.makeFilter((port) => (/^\d+$/.test(port) && Number(port) < 65_536) || "Expected a number from 0 to 65535"),
)
const IdentityFile = Schema.Struct({ name: text, description: text, port: Schema.optionalKey(Port) })
// A value that was pasted here by mistake, as `NAME=value`, must not be listed as a name.
const areNames = Schema.makeFilter(
  ({ secrets }: { readonly secrets: ReadonlyArray<string> }) =>
    secrets.every((name) => /^[A-Za-z_][\w.-]*$/.test(name)) || {
      path: ["secrets"],
      issue: `Expected names only; values belong in ${SECRETS}`,
    },
)
export const ConnectionFile = Schema.Struct({ ...named, secrets: texts, deps: texts }).check(areNames)
const ModuleFile = Schema.Struct({ ...named, version: text, author: text, tags: texts })

const KINDS = ["connections", "modules", "flows"]
const UNLISTED = /^\.|^(?:node_modules|__pycache__|secrets\.env|connection\.yaml|module\.yaml)$/i

const entriesOf = (root: string, folder: string): Array<Dirent> => {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true }).filter(({ name }) => !UNLISTED.test(name))
  } catch {
    return []
  }
}

const filesIn = (root: string, folder: string): Array<string> =>
  entriesOf(root, folder)
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name)
      return entry.isDirectory() ? filesIn(root, path) : [path]
    })
    .sort()

const archiveOf = (root: string): Array<string> =>
  entriesOf(root, ARCHIVE)
    .flatMap(({ name }) =>
      KINDS.includes(name) ? entriesOf(root, `${ARCHIVE}/${name}`).map((entry) => `${name}/${entry.name}`) : [name],
    )
    .sort()

const manifestsOf = async (root: string, vault: Vault.Vault, problems: Array<Board.Problem>) => {
  const path = identityFile(root)
  const identity = path === undefined ? undefined : (await YamlFile.read(root, path, IdentityFile, problems))?.value
  const connections = await YamlFile.readAll(root, "connections", CONNECTION, ConnectionFile, problems)
  const described = await YamlFile.readAll(root, "modules", "module.yaml", ModuleFile, problems)
  return {
    name: identity?.name || basename(root),
    description: identity?.description ?? "",
    port: identity?.port === undefined ? null : Number(identity.port),
    connections: connections.map(({ path, value }): Connection => {
      const secrets = value.secrets.map((name) => ({ name, filled: vault.has(name) }))
      const ready = secrets.every(({ filled }) => filled)
      return { ...value, secrets, ready, files: filesIn(root, posix.dirname(path)) }
    }),
    // A module needs no manifest, so a broken one costs it only its description.
    modules: YamlFile.foldersIn(root, "modules").map((folder): Module => {
      const value = described.find(({ path }) => posix.dirname(path) === folder)?.value
      const bare = { name: posix.basename(folder), description: "", author: "", tags: [] }
      return { ...bare, ...value, version: value?.version || "0.1.0", files: filesIn(root, folder) }
    }),
  }
}

const instructionsOf = (root: string): Effect.Effect<string, { readonly message: string }> =>
  Effect.flatMap(Guard.readable(root, INSTRUCTIONS), (path) =>
    Effect.try({
      try: () => (existsSync(join(root, path)) ? withLineFeeds(decode(readFileSync(join(root, path))).text) : ""),
      catch: () => ({ message: "cannot be read" }),
    }),
  )

/** Masks key shapes and the values in the `secrets.env` of this folder, and of the repository around it. */
export const maskOf = (root: string): Effect.Effect<(text: string) => string, SoleraError> =>
  Masker.use(({ current }) => current).pipe(
    Effect.provide(SecretMasker.layer({ envFiles: envFilesAround(root) }), { local: true }),
    Effect.map((masking) => (text: string) => masking.mask(text).text),
  )

/** Masks all prose. Names and paths stay, since they must still lead to their files. */
const masked = (contents: Contents, mask: (text: string) => string): Contents => {
  const prose = <A extends { readonly description: string; readonly instructions?: string }>(part: A): A => ({
    ...part,
    description: mask(part.description),
    ...(part.instructions === undefined ? {} : { instructions: mask(part.instructions) }),
  })
  return {
    ...prose(contents),
    connections: contents.connections.map((connection) => ({ ...prose(connection), deps: connection.deps.map(mask) })),
    modules: contents.modules.map(prose),
    flows: contents.flows.map((flow) => ({ ...prose(flow), steps: flow.steps.map(prose) })),
    problems: contents.problems.map((problem) => ({ ...problem, message: mask(problem.message) })),
  }
}

/** Reads the folder afresh. Whatever is wrong in it becomes a problem, and the rest is still given. */
export const read = Effect.fnUntraced(function* (root: string): Effect.fn.Return<Contents, SoleraError> {
  const problems: Array<Board.Problem> = []
  const noting = <A>(path: string, reading: Effect.Effect<A, { readonly message: string }>, fallback: A) =>
    Effect.catch(reading, ({ message }) => {
      problems.push({ path, line: 1, message })
      return Effect.succeed(fallback)
    })
  const vault = yield* noting(SECRETS, Vault.read(join(root, SECRETS)), new Map())
  for (const { line, mistake } of leftovers(join(root, SECRETS)))
    if (mistake !== undefined) problems.push({ path: SECRETS, line, message: mistake })
  const instructions = yield* noting(INSTRUCTIONS, instructionsOf(root), "")
  const manifests = yield* Effect.promise(() => manifestsOf(root, vault, problems))
  const board = yield* Board.read(root)
  problems.push(...board.problems)
  const contents = { root, ...manifests, instructions, flows: board.flows, archive: archiveOf(root), problems }
  return masked(contents, yield* maskOf(root))
})
