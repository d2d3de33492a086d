// Several repositories as one snapshot, so that ranking, the graph and the diff need not know that there are several.
import { resolve } from "node:path"
import type { SoleraError } from "@solera/core"
import {
  type Changes,
  changesBetween,
  type GitView,
  type IndexView,
  makeDerivedCache,
  type Part,
  type Snapshot,
  type SourceFile,
  type WordIndex,
} from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { memo } from "../basics/memo.ts"
import { A_SHARED_NOTE } from "../tree/note-files.ts"
import { makeJoinedWords } from "./words.ts"

type Found<A> = Effect.Effect<A, SoleraError>
type Parts = readonly [main: Part, ...further: ReadonlyArray<Part>]

const NOTE_OF_ANOTHER = "is a shared note of a further repository, which recall gives only there"

const under = <A extends { readonly path: string }>(prefix: string, one: A): A => ({ ...one, path: prefix + one.path })
const allUnder = <A extends { readonly path: string }>(prefix: string, all: ReadonlyArray<A>): Array<A> =>
  all.map((one) => under(prefix, one))

/** Gives the repository that a path lies in. One may lie in a folder that another ignores, so the innermost. */
function ownersAmong(parts: Parts): (path: string) => Part {
  const innermostFirst = parts.toSorted((a, b) => b.prefix.length - a.prefix.length)
  return (path) => innermostFirst.find(({ prefix }) => `${path}/`.startsWith(prefix)) ?? parts[0]
}

function joinedIndex(parts: Parts, words: WordIndex): IndexView {
  const ownerOf = ownersAmong(parts)
  const perFile = <A>(pick: (index: IndexView) => (paths: Iterable<string>) => Found<ReadonlyMap<string, A>>) =>
    Effect.fnUntraced(function* (paths: Iterable<string>) {
      const [wanted, found] = [[...paths], new Map<string, A>()]
      for (const [{ prefix, snapshot }, those] of Map.groupBy(wanted, ownerOf))
        for (const [path, value] of yield* pick(snapshot.index)(those.map((path) => path.slice(prefix.length))))
          found.set(prefix + path, value)
      // In the order asked for.
      const ordered = new Map<string, A>()
      for (const path of wanted) {
        const value = found.get(path)
        if (value !== undefined) ordered.set(path, value)
      }
      return ordered
    })
  const outlines = perFile((index) => index.outlines)
  return {
    parsed: parts.reduce((sum, { snapshot }) => sum + snapshot.index.parsed, 0),
    outline: (path) => Effect.map(outlines([path]), (found) => found.get(path)),
    outlines,
    symbols: perFile((index) => index.symbols),
    imports: perFile((index) => index.imports),
    words,
    parse: parts[0].snapshot.index.parse,
    findText: (hash, since) =>
      Effect.map(
        Effect.forEach(parts, ({ prefix, snapshot }) =>
          Effect.map(snapshot.index.findText(hash, since), (refs) => allUnder(prefix, refs)),
        ),
        (all) => all.flat(),
      ),
    encoding(path) {
      const { prefix, snapshot } = ownerOf(path)
      return snapshot.index.encoding(path.slice(prefix.length))
    },
  }
}

/** The branch, the commit and every revision are the main repository's. Work that is not committed is that of all. */
function joinedGit(parts: Parts): GitView {
  const { git } = parts[0].snapshot
  const pathsOf = (pick: (git: GitView) => Found<ReadonlyArray<string>>) =>
    Effect.map(
      Effect.forEach(
        parts,
        ({ prefix, snapshot }) => Effect.map(pick(snapshot.git), (paths) => paths.map((path) => prefix + path)),
        { concurrency: 4 },
      ),
      (all) => all.flat(),
    )
  const compare: GitView["compare"] = Effect.fnUntraced(function* (comparison) {
    const inGit = parts.filter(({ snapshot }) => snapshot.git.branch !== null || snapshot.git.commit !== null)
    if (comparison.from !== "HEAD" || comparison.to || inGit.length === 0) return yield* git.compare(comparison)
    let all: Changes = { files: [], skipped: [], hidden: 0 }
    for (const { prefix, snapshot } of inGit) {
      const { files, skipped, hidden } = yield* snapshot.git.compare(comparison)
      all = {
        files: [...all.files, ...allUnder(prefix, files)],
        skipped: [...all.skipped, ...allUnder(prefix, skipped)],
        hidden: all.hidden + hidden,
      }
    }
    return all
  })
  return {
    ...git,
    conflicted: parts.flatMap(({ prefix, snapshot }) => snapshot.git.conflicted.map((path) => prefix + path)),
    dirty: pathsOf(({ dirty }) => dirty),
    hidden: pathsOf(({ hidden }) => hidden),
    compare,
  }
}

type Revision = Pick<Snapshot, "revision" | "changes" | "files">

/** Numbers the states of all the files together. While none changes, the `files` object stays the same. */
function makeRevisions(): (parts: Parts) => Revision {
  let last: Revision = { revision: 0, changes: { added: [], modified: [], removed: [] }, files: new Map() }
  let basis: ReadonlyArray<unknown> = []
  return (parts) => {
    const now = parts.flatMap(({ prefix, snapshot }) => [prefix, snapshot.files])
    if (now.length === basis.length && now.every((one, at) => one === basis[at])) return last
    basis = now
    const entries = parts.flatMap(({ prefix, snapshot }) =>
      Array.from(snapshot.files, ([path, hash]) => [prefix + path, hash] as const),
    )
    const files = new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)))
    last = { revision: last.revision + 1, changes: changesBetween(last.files, files), files }
    return last
  }
}

/** Joins one worktree's snapshots with those of further repositories, and keeps what is derived from them together. */
export function makeJoiner(): (main: Snapshot, further: ReadonlyArray<Part>) => Snapshot {
  const [revisionOf, wordsOf, derived] = [makeRevisions(), makeJoinedWords(), makeDerivedCache()]
  const moved = new Map<string, WeakMap<SourceFile, SourceFile>>()
  const fileUnder = (prefix: string, file: SourceFile): SourceFile =>
    memo(
      memo(moved, prefix, () => new WeakMap()),
      file,
      () => ({ ...under(prefix, file), items: allUnder(prefix, file.items) }),
    )

  return (main, further) => {
    const parts: Parts = [{ prefix: "", snapshot: main }, ...further]
    const ownerOf = ownersAmong(parts)
    const routed =
      <A>(ask: (snapshot: Snapshot, path: string, prefix: string) => A) =>
      (path: string): A => {
        const { prefix, snapshot } = ownerOf(path)
        return ask(snapshot, path.slice(prefix.length), prefix)
      }
    const inFurther = (path: string) =>
      further.map(({ prefix, snapshot }) =>
        Effect.map(snapshot.relative(resolve(main.root, path)), (inner) => (prefix + inner).replace(/\/$/, "")),
      )
    const joined: Snapshot = {
      root: main.root,
      worktree: main.worktree,
      settings: main.settings,
      noteFiles: main.noteFiles,
      parts,
      ...revisionOf(parts),
      skipped: parts.flatMap(({ prefix, snapshot }) => allUnder(prefix, snapshot.skipped)),
      warnings: parts.flatMap(({ prefix, snapshot }) =>
        snapshot.warnings.map((it) => (prefix && `In ${prefix}: `) + it),
      ),
      open: routed((snapshot, path, prefix) =>
        Effect.map(snapshot.open(path), (file) => (file && prefix ? fileUnder(prefix, file) : file)),
      ),
      text: routed((snapshot, path) => snapshot.text(path)),
      whyAbsent: routed((snapshot, path, prefix) =>
        Effect.map(snapshot.whyAbsent(path), (absence) =>
          prefix && absence.reason.endsWith(A_SHARED_NOTE) ? { ...absence, reason: NOTE_OF_ANOTHER } : absence,
        ),
      ),
      relative: (path) =>
        Effect.catch(main.relative(path), (outside) =>
          Effect.mapError(Effect.firstSuccessOf(inFurther(path)), () => outside),
        ),
      git: joinedGit(parts),
      index: joinedIndex(parts, wordsOf(main.index.words, parts)),
      derive: (derivation) => derived(derivation, joined),
    }
    return joined
  }
}
