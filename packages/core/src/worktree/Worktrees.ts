import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { SoleraError } from "../SoleraError.ts"
import type { Dependencies } from "./Dependencies.ts"
import type { Item, ItemRef } from "./Item.ts"
import type { Import, LanguageSupport, Outline } from "./Outline.ts"
import type { Settings } from "./Settings.ts"
import type { Symbols } from "./Symbols.ts"
import type { WordIndex } from "./WordIndex.ts"

/** One file, decoded and masked. Its items and its hash come from the same bytes. */
export interface SourceFile {
  readonly path: string
  readonly hash: string
  readonly outline: Outline
  /** One for each span of the outline, in the same order. */
  readonly items: ReadonlyArray<Item>
}

export interface Skipped {
  readonly path: string
  /** Completes "left out: …", such as `binary` or `larger than 2 MB`. */
  readonly reason: string
}

/** A Markdown file in the folder of shared notes. Its text is not masked, since a mask could break its front matter. */
export type NoteFile = { readonly path: string; readonly text: string; readonly modifiedAt: number } | Skipped

export interface Commit {
  readonly id: string
  /** Epoch milliseconds. */
  readonly time: number
  /** Masked. */
  readonly subject: string
  /** What it changed, relative to the root. They may be gone or ignored by now. */
  readonly paths: ReadonlyArray<string>
}

/** Two states of a repository, each named by a git revision. */
export interface Comparison {
  readonly from: string
  /** The files on disk when it is left out, and git's index when it is empty. */
  readonly to?: string | undefined
  /** Starts where the two parted, as `A...B` does. */
  readonly fromMergeBase?: boolean | undefined
}

/** One file in both states, masked. A state that does not have the file has no text. */
export interface FileChange {
  readonly path: string
  readonly before: string | undefined
  readonly after: string | undefined
}

export interface Changes {
  readonly files: ReadonlyArray<FileChange>
  readonly skipped: ReadonlyArray<Skipped>
  /** How many more files differ, which are ignored and may not be named. */
  readonly hidden: number
}

/** Why a path is not served. */
export interface Absence {
  readonly is: "missing" | "ignored" | "skipped"
  /** Follows the path in a sentence, such as `does not exist`. */
  readonly reason: string
}

/** How the files of one snapshot differ from those of another. Each list is sorted. */
export interface ChangeSet {
  readonly added: ReadonlyArray<string>
  readonly modified: ReadonlyArray<string>
  readonly removed: ReadonlyArray<string>
}

/** What git knows of a snapshot. For a plain folder, all of it is empty. */
export interface GitView {
  readonly branch: string | null
  readonly commit: string | null
  /** Files in the middle of a merge conflict. */
  readonly conflicted: ReadonlyArray<string>
  /** Those of the files that differ from the commit, or are untracked. */
  readonly dirty: Effect.Effect<ReadonlyArray<string>, SoleraError>
  /** What git tracks that is neither served nor skipped, such as hidden files. No reply may name them. */
  readonly hidden: Effect.Effect<ReadonlyArray<string>, SoleraError>
  /** The newest commits that `commit` reaches, newest first and merges aside. Empty where no history can be read. */
  readonly commitIds: (limit: number) => Effect.Effect<ReadonlyArray<string>>
  /** In the order asked for, less those that cannot be read. */
  readonly commits: (ids: ReadonlyArray<string>) => Effect.Effect<ReadonlyArray<Commit>>
  /** A revision that names no commit is a usage error. */
  readonly compare: (comparison: Comparison) => Effect.Effect<Changes, SoleraError>
  /** Goes back through the last few committed versions of one of the files, masked, until `pick` finds something. */
  readonly findInHistory: <A>(path: string, pick: (text: string) => A | undefined) => Effect.Effect<A | undefined>
}

/** By path, less the files that are not indexed. */
type PerFile<A> = (paths: Iterable<string>) => Effect.Effect<ReadonlyMap<string, A>, SoleraError>

/** What the index knows of a snapshot's files, without reading them. */
export interface IndexView {
  /** How many texts were parsed while this refresh ran. */
  readonly parsed: number
  readonly outline: (path: string) => Effect.Effect<Outline | undefined, SoleraError>
  readonly outlines: PerFile<Outline>
  readonly symbols: PerFile<Symbols>
  readonly imports: PerFile<ReadonlyArray<Import>>
  readonly words: WordIndex
  /** Another version of a file, such as the one before an edit, given as `Snapshot.text` would give it. */
  readonly parse: (path: string, text: string) => Effect.Effect<{ items: ReadonlyArray<Item>; symbols: Symbols }>
  /** The items with this hash, in files that appeared or changed after `since` (epoch milliseconds). */
  readonly findText: (hash: string, since: number) => Effect.Effect<ReadonlyArray<ItemRef>, SoleraError>
  /** What a file was read as, when it is not UTF-8. Open the file first. */
  readonly encoding: (path: string) => string | undefined
}

/** A value that rests on a snapshot's files alone. Make one with `derivation`. */
export interface Derivation<A> {
  readonly key: Context.Key<unknown, Pick<Snapshot, "revision" | "files"> & { readonly value: A }>
  /** `earlier` is the value for other files, to take over what the changes leave true. A turn may still be using it. */
  readonly make: (snapshot: Snapshot, earlier?: { readonly value: A; readonly changes: ChangeSet }) => A
}

/** A worktree as it stood on disk when it was refreshed. */
export interface Snapshot {
  readonly root: string
  /** Git's name for a linked worktree; empty for the main one. It holds when the repository is moved. */
  readonly worktree: string
  /** Rises by one whenever `files` changes, for as long as the process runs. */
  readonly revision: number
  /** Since the revision before. */
  readonly changes: ChangeSet
  /**
   * The hash of each file that may be served, in order of path. An equal hash means equal items. While the index is
   * partial, a file that has not been read has a stand-in, so only `open` can prove that a file differs.
   */
  readonly files: ReadonlyMap<string, string>
  readonly skipped: ReadonlyArray<Skipped>
  /** They are read when first asked for, and are among neither `files` nor `skipped`. */
  readonly noteFiles: () => ReadonlyArray<NoteFile>
  readonly settings: Settings
  /** For the reader of this turn's pack, such as that the index is partial. */
  readonly warnings: ReadonlyArray<string>
  /** Undefined unless the path is among `files` and can still be read. */
  readonly open: (path: string) => Effect.Effect<SourceFile | undefined, SoleraError>
  /** The masked text with `\n` line ends, without parsing. Undefined as for `open`. */
  readonly text: (path: string) => Effect.Effect<string | undefined, SoleraError>
  /** For a path that is neither among `files` nor a folder of them. */
  readonly whyAbsent: (path: string) => Effect.Effect<Absence, SoleraError>
  /** Turns a path that a caller gave into one relative to the root (empty for the root itself), or refuses it. */
  readonly relative: (path: string) => Effect.Effect<string, SoleraError>
  readonly git: GitView
  readonly index: IndexView
  /** The value for these files. The worktree's host keeps it, so it is made again only after a change. */
  readonly derive: <A>(derivation: Derivation<A>) => A
  /** Set when it joins several repositories. The main one comes first. */
  readonly parts?: ReadonlyArray<Part> | undefined
  /** Set when `open` also takes the paths of installed packages. */
  readonly dependencies?: Dependencies
}

/** One repository of a joined snapshot. */
export interface Part {
  /** What its paths begin with there, such as `../lib/`. Empty for the main repository. */
  readonly prefix: string
  readonly snapshot: Snapshot
}

export interface Status {
  readonly root: string
  readonly worktree: string
  readonly indexFolder: string
  readonly stateFolder: string
  readonly branch: string | null
  readonly commit: string | null
  readonly dirty: boolean
  /** `indexed` of `files` have been parsed in their present form. */
  readonly index: { readonly files: number; readonly indexed: number }
  readonly skipped: ReadonlyArray<Skipped>
  readonly languages: ReadonlyArray<LanguageSupport>
  /** Settings that look like mistakes, such as a hiding pattern that matches no file. */
  readonly warnings?: ReadonlyArray<string>
  /** The further repositories that are served beside this one. Left out when none is named. */
  readonly repositories?: ReadonlyArray<FurtherRepository>
}

export interface FurtherRepository extends Pick<Status, "root" | "branch" | "commit" | "dirty" | "index"> {
  /** Relative to the main root, as the paths of its files begin: `../lib`. */
  readonly path: string
  /** Why it is left out, if it is. Then it has no branch, no commit and no files. */
  readonly problem?: string
}

export interface Worktree {
  /** Brings the index up to date with the disk, as `RefreshOptions` says. Only changed files are parsed. */
  readonly refresh: Effect.Effect<Snapshot, SoleraError>
  /** Answers at once, while an index is being built too. */
  readonly status: Effect.Effect<Status, SoleraError>
}

/** A worktree, with what lies beyond its own files. */
export interface OpenWorktree extends Worktree {
  /** As `refresh`, with further repositories and installed packages. An agent's questions are answered from it. */
  readonly workspace: Effect.Effect<Snapshot, SoleraError>
}

/** The worktrees of one repository. A plain folder has one. */
export class Worktrees extends Context.Service<
  Worktrees,
  {
    /** The worktree that Solera was started in. */
    readonly home: OpenWorktree
    /** The worktree that holds this folder. A folder of another repository is refused. */
    readonly at: (folder: string) => Effect.Effect<OpenWorktree, SoleraError>
    /** By `Snapshot.worktree`; undefined when this machine has none of that name. */
    readonly named: (name: string) => Effect.Effect<OpenWorktree | undefined, SoleraError>
    /** Those that `named` can open, the main one first. It indexes nothing. */
    readonly list: Effect.Effect<
      ReadonlyArray<{ readonly name: string; readonly root: string; readonly branch: string | null }>,
      SoleraError
    >
  }
>()("@solera/core/Worktrees") {}
