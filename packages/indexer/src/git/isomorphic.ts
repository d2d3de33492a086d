import * as fs from "node:fs"
import { join } from "node:path"
import { SoleraError } from "@solera/core"
import type { Commit } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import git, { type WalkerEntry } from "isomorphic-git"
import { GitConfigManager, GitIndexManager } from "isomorphic-git/managers"
import { FileSystem } from "isomorphic-git/models"
import { type Checkout, configFiles, readPointer } from "./checkout.ts"
import { Git, type Head, STAGED } from "./Git.ts"

const SUBMODULE = 0o160000
const FOLDER = 0o40000

interface IndexEntry {
  readonly path: string
  readonly oid: string
  readonly mode: number
  readonly size: number
  readonly ctimeSeconds: number
  readonly ctimeNanoseconds: number
}

const attempt =
  <Args extends ReadonlyArray<unknown>, A>(read: (checkout: Checkout, ...args: Args) => Promise<A>) =>
  (checkout: Checkout, ...args: Args): Effect.Effect<A, SoleraError> =>
    Effect.tryPromise({
      try: () => refuseUnreadable(checkout).then(() => read(checkout, ...args)),
      catch: (cause) =>
        new SoleraError({
          code: "setup",
          message: `The repository in ${checkout.root} cannot be read without git: ${cause instanceof Error ? cause.message : cause}`,
          hint: "Install git, and put it on PATH.",
        }),
    })

async function setting(checkout: Checkout, key: string): Promise<unknown> {
  let value: unknown
  for (const file of configFiles(checkout)) {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) continue
    // Its parser is not exported, and its manager would read only a repository's own file.
    const config = await GitConfigManager.get({ fs: { read: () => fs.readFileSync(file, "utf8") }, gitdir: "" })
    value = (await config.get(key)) ?? value
  }
  return value
}

/** isomorphic-git misreads these layouts, some of them without an error. */
async function refuseUnreadable(checkout: Checkout): Promise<void> {
  if ((await setting(checkout, "extensions.refstorage")) === "reftable") throw new Error("its refs are in a reftable.")
  if ((await setting(checkout, "extensions.objectformat")) === "sha256") throw new Error("it uses SHA-256.")
  if (String(await setting(checkout, "core.sparsecheckout")) === "true") throw new Error("it is a sparse checkout.")
  if (fs.readdirSync(checkout.gitFolder).some((name) => name.startsWith("sharedindex.")))
    throw new Error("it has a split index.")
}

const readIndex = (checkout: Checkout): Promise<{ entries: ReadonlyArray<IndexEntry>; unmergedPaths: Array<string> }> =>
  GitIndexManager.acquire(
    { fs: new FileSystem(fs), gitdir: checkout.gitFolder, cache: {}, allowUnmerged: true },
    (index) => index,
  )

/** A linked worktree has its own HEAD, but its branches and objects lie in the common folder. */
async function head({ gitFolder, commonFolder }: Checkout): Promise<Head> {
  const pointer = readPointer(join(gitFolder, "HEAD")) ?? ""
  const ref = pointer.match(/^ref: *(.+)$/)?.[1]
  if (ref === undefined) return { branch: null, commit: pointer }
  const commit = await git.resolveRef({ fs, gitdir: commonFolder, ref }).catch(() => null)
  return { branch: ref.replace(/^refs\/heads\//, ""), commit }
}

/** The files that differ between two commits, with their object ids in the first. */
async function difference(gitdir: string, cache: object, commit: string, other: string | undefined) {
  const found = new Map<string, string | undefined>()
  const map = async (path: string, [one, two]: ReadonlyArray<WalkerEntry | null>) => {
    const oid = await one?.oid()
    if (oid === (await two?.oid())) return null
    const types = [await one?.type(), await two?.type()]
    if (types.some((type) => type !== undefined && type !== "tree")) found.set(path, oid)
    return true
  }
  const trees = (other ? [commit, other] : [commit]).map((ref) => git.TREE({ ref }))
  await git.walk({ fs, gitdir, cache, trees, map })
  return found
}

async function differsOnDisk(root: string, entry: IndexEntry, indexWritten: number): Promise<boolean> {
  const path = join(root, entry.path)
  const stats = await fs.promises.lstat(path).catch(() => undefined)
  if (!stats || entry.mode === SUBMODULE) return !stats
  if (!stats.isFile() && !stats.isSymbolicLink()) return true
  const staged = entry.ctimeSeconds * 1000 + entry.ctimeNanoseconds / 1e6
  const settled = Math.abs(stats.ctimeMs - staged) < 0.001 && stats.ctimeMs < indexWritten
  if (stats.size !== entry.size && entry.size !== 0) return true
  if (settled) return false
  const bytes = stats.isFile() ? fs.readFileSync(path) : fs.readlinkSync(path, "buffer")
  const withoutReturns = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1")
  for (const object of [bytes, withoutReturns]) if ((await git.hashBlob({ object })).oid === entry.oid) return false
  return true
}

// `statusMatrix` is not used: it misreads linked worktrees, and rewrites git's index.
async function changed(checkout: Checkout): Promise<ReadonlyArray<string>> {
  const { commit } = await head(checkout)
  const committed = commit ? await difference(checkout.commonFolder, {}, commit, undefined) : new Map<string, string>()
  const { entries, unmergedPaths } = await readIndex(checkout)
  const indexWritten = fs.statSync(join(checkout.gitFolder, "index"), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const paths = new Set(unmergedPaths)
  for (const entry of entries) {
    if (committed.get(entry.path) !== entry.oid || (await differsOnDisk(checkout.root, entry, indexWritten)))
      paths.add(entry.path)
    committed.delete(entry.path)
  }
  return [...paths, ...committed.keys()].sort()
}

async function commits({ commonFolder: gitdir }: Checkout, ids: ReadonlyArray<string>): Promise<ReadonlyArray<Commit>> {
  const cache = {}
  const found: Array<Commit> = []
  for (const id of ids)
    try {
      const { commit } = await git.readCommit({ fs, gitdir, cache, oid: id })
      const paths = [...(await difference(gitdir, cache, id, commit.parent[0])).keys()].sort()
      const subject = commit.message.split("\n\n")[0]?.trim().replaceAll("\n", " ") ?? ""
      found.push({ id, time: commit.committer.timestamp * 1000, subject, paths })
    } catch {}
  return found
}

/** A branch, a tag or an id, and then any `~N` and `^N`. */
async function resolve(checkout: Checkout, revision: string): Promise<string | undefined> {
  const gitdir = checkout.commonFolder
  const [, ref, steps = ""] = revision.match(/^([^~^:{]+)((?:[~^]\d*)*)$/) ?? []
  if (ref === undefined || ref.includes("..")) throw new Error(`${revision} is more than a name or an id with ~ and ^.`)
  const commitAt = (oid: string | null | undefined) =>
    oid ? git.readCommit({ fs, gitdir, oid }).catch(() => undefined) : undefined
  const named = /^(?:HEAD|@)$/.test(ref)
    ? (await head(checkout)).commit
    : await git
        .resolveRef({ fs, gitdir, ref })
        .catch(() => (/^[0-9a-f]{4,}$/.test(ref) ? git.expandOid({ fs, gitdir, oid: ref }) : undefined))
        .catch(() => undefined)
  let found = await commitAt(named)
  for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const number = Number(digits || 1)
    if (sign === "^" && number > 0) found = await commitAt(found?.commit.parent[number - 1])
    for (let left = sign === "~" ? number : 0; left > 0 && found; left--) found = await commitAt(found.commit.parent[0])
  }
  return found?.oid
}

const stagedIds = async (checkout: Checkout): Promise<ReadonlyMap<string, string>> =>
  new Map((await readIndex(checkout)).entries.map(({ path, oid }) => [path, oid]))

async function differing(checkout: Checkout, from: string | undefined, to: string): Promise<ReadonlyArray<string>> {
  if (to !== STAGED) return [...(await difference(checkout.commonFolder, {}, to, from)).keys()].sort()
  const before = from ? await difference(checkout.commonFolder, {}, from, undefined) : new Map<string, string>()
  const after = await stagedIds(checkout)
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path)).sort()
}

async function contents(checkout: Checkout, commit: string, paths: ReadonlyArray<string>) {
  const [cache, blobs] = [{}, new Map<string, Buffer>()]
  const staged = commit === STAGED ? await stagedIds(checkout) : undefined
  for (const path of paths) {
    const place = staged ? { oid: staged.get(path) ?? "" } : { oid: commit, filepath: path }
    const found = await git.readBlob({ fs, gitdir: checkout.commonFolder, cache, ...place }).catch(() => undefined)
    if (found) blobs.set(path, Buffer.from(found.blob))
  }
  return blobs
}

/** Without git, each commit costs tens of milliseconds to read. */
const MOST_COMMITS = 100

/** `Git` for machines that have no git program. */
export const isomorphicGit: Git["Service"] = Git.of({
  head: attempt(head),
  tracked: attempt(async (checkout) => {
    const { entries, unmergedPaths } = await readIndex(checkout)
    if (entries.some((entry) => entry.mode === FOLDER)) throw new Error("it has a sparse index.")
    return { paths: new Set(entries.map((entry) => entry.path)), conflicted: unmergedPaths }
  }),
  ignoreSettings: attempt(async (checkout) => {
    const excludesFile = await setting(checkout, "core.excludesfile")
    return {
      excludesFile: typeof excludesFile === "string" ? excludesFile : undefined,
      ignoreCase: String(await setting(checkout, "core.ignorecase")) === "true",
    }
  }),
  changed: attempt(changed),
  commitIds: attempt(async ({ commonFolder }, ref: string, limit: number, filepath?: string) => {
    const log = await git.log({
      fs,
      gitdir: commonFolder,
      ref,
      ...(filepath ? { filepath, depth: limit } : { depth: MOST_COMMITS }),
    })
    return log.flatMap(({ oid, commit }) => (commit.parent.length > 1 ? [] : oid)).slice(0, limit)
  }),
  commits: attempt(commits),
  resolve: attempt(resolve),
  mergeBase: attempt(async ({ commonFolder }, one: string, other: string): Promise<string | undefined> => {
    const [base] = await git.findMergeBase({ fs, gitdir: commonFolder, oids: [one, other] })
    return base
  }),
  differing: attempt(differing),
  contents: attempt(contents),
})
