import { Item } from "@solera/core/internal"
import * as Schema from "effect/Schema"

const Text = Schema.String
const optional = Schema.optional

/** Who wrote a revision, and by what way. Nobody checks the name. */
export const Author = Schema.Struct({
  role: Schema.Literals(["agent", "person"]),
  name: Text,
  /** Such as `mcp`, `cli` or `page`. */
  source: Text,
})
export type Author = typeof Author.Type

/** An edge of the user's own tables may have properties, and may lead to code. */
export const Link = Schema.Struct({ name: Text, to: Text, properties: optional(Schema.Record(Text, Text)) })

/** `elsewhere` is a note of another branch, environment or set of feature flags. */
export const Status = Schema.Literals(["current", "stale", "elsewhere", "closed", "superseded", "retired"])
export type Status = typeof Status.Type

export const Action = Schema.Literals([
  "confirm",
  "accept",
  "retire",
  "revive",
  "supersede",
  "close",
  "link",
  "unlink",
  "share",
])

/** `user` is every repository of one person. */
export const Scope = Schema.Literals(["repo", "branch", "user"])

/** An anchor, checked against the tree. */
export const Anchor = Schema.Struct({
  /** As `anchors` of a request takes it: `PATH`, `PATH#SYMBOL` or `PATH:FROM-TO`. */
  target: Text,
  /** Where the code is now; for code that is gone, where it was. */
  path: Text,
  symbol: optional(Text),
  lines: Item.Lines,
  proof: Schema.Literals(["holds", "moved", "renamed", "changed", "gone"]),
  /** The `PATH[#SYMBOL]` that was anchored, when it is another now. */
  was: optional(Text),
  /** Empty in a shared note. */
  fileHash: Text,
  /** Empty for an anchor that was written by hand. */
  excerptHash: Text,
  /** From the anchored text to the present one, as unified-diff hunks. Only `show` gives it. */
  change: optional(Text),
})
export type Anchor = typeof Anchor.Type

/** What a revision says, whatever the tree. */
export const said = {
  text: Text,
  kind: Text,
  /** Whose statement it is: who wrote the text, or the agent that last changed what a person stated. */
  author: Author,
  /** A person vouched for this text, on this code. */
  accepted: Schema.Boolean,
  /** Null for a note of the whole repository. */
  branch: Schema.NullOr(Text),
  environmentScope: optional(Text),
  featureFlags: Schema.Array(Text),
  properties: Schema.Record(Text, Text),
  links: Schema.Array(Link),
  supersededBy: optional(Text),
}

/** A note as it stands in one worktree. Times are ISO 8601. */
export const Note = Schema.Struct({
  id: Text,
  /** Counts from 1. A shared note that was last changed elsewhere has a six-digit number that follows from its content. */
  revision: Schema.Int,
  status: Status,
  /** Why it is not current. */
  reason: optional(Text),
  ...said,
  scope: Scope,
  /** The path of its file, if it is kept in the repository. */
  shared: optional(Text),
  anchors: Schema.Array(Anchor),
  /** A hash of the anchored code as it reads now, for `expectedCodeHash`. */
  codeHash: Text,
  /** The ids of its open conflicts, which keep it out of packs. */
  conflicts: Schema.Array(Text),
  createdAt: Text,
  updatedAt: Text,
})
export type Note = typeof Note.Type

/** One step of a note's history, with the note as it then read. */
export const Revision = Schema.Struct({
  revision: Schema.Int,
  /** `remember`, `correct`, an action of `change`, or `file` for a shared note as it was changed elsewhere. */
  action: Text,
  by: Author,
  reason: optional(Text),
  at: Text,
  ...said,
  /** Each `PATH`, `PATH#SYMBOL` or `PATH:FROM-TO`. */
  anchors: Schema.Array(Text),
})
export type Revision = typeof Revision.Type

/** A file in the folder of shared notes that is left out. */
export const BrokenFile = Schema.Struct({ path: Text, reason: Text })
export type BrokenFile = typeof BrokenFile.Type

export const Recalled = Schema.Struct({
  /** Best first; without a query, the last changed first. */
  notes: Schema.Array(Note),
  /** How many stale notes matched. When `more` is true, only the best matches were checked. */
  stale: Schema.Int,
  /** The same for notes of another branch, environment or set of feature flags. */
  elsewhere: Schema.Int,
  /** Other notes matched too, past the limit. */
  more: Schema.Boolean,
  /** `warnings` names the first few too. */
  broken: optional(Schema.Array(BrokenFile)),
  warnings: Schema.Array(Text),
})
export type Recalled = typeof Recalled.Type

export const Written = Schema.Struct({
  id: Text,
  revision: Schema.Int,
  /** The path of its file, if it is shared. */
  shared: optional(Text),
  /** Why no pack will have the note, though it was stored. */
  warnings: optional(Schema.Array(Text)),
})
export type Written = typeof Written.Type
