import { Field } from "@solera/core/internal"
import * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import * as Schema from "effect/Schema"
import { get, post } from "./Endpoint.ts"
import { optional, Strings, worktree } from "./Fields.ts"

const Worktree = Schema.Struct({ name: Schema.String, root: Schema.String, branch: Schema.NullOr(Schema.String) })

const Index = Schema.Struct({ files: Schema.Int, indexed: Schema.Int })

const health = {
  root: Schema.String,
  branch: Schema.NullOr(Schema.String),
  commit: Schema.NullOr(Schema.String),
  dirty: Schema.Boolean,
  /** `indexed` of `files` have been parsed in their present form. */
  index: Index,
  skipped: Schema.Array(Schema.Struct({ path: Schema.String, reason: Schema.String })),
  /** Settings that look like mistakes. */
  warnings: Strings,
  /** Those that are served beside this one. `path` is as the paths of their files begin. */
  repositories: Schema.Array(
    Schema.Struct({
      path: Schema.String,
      branch: Schema.NullOr(Schema.String),
      index: Index,
      /** Why it is left out, if it is. */
      problem: optional(Schema.String),
    }),
  ),
  languages: Schema.Array(Schema.Struct({ language: Schema.String, files: Schema.Int, gets: Schema.String })),
  /** `folder` and `bytes` are null for a database on a server. */
  storage: Schema.Array(
    Schema.Struct({ name: Schema.String, folder: Schema.NullOr(Schema.String), bytes: Schema.NullOr(Schema.Int) }),
  ),
  clients: Schema.Array(
    Schema.Struct({ name: Schema.String, version: Schema.String, connected: Schema.String, lastSeen: Schema.String }),
  ),
}

const State = Schema.Literals(["loaded", "on demand", "skipped", "uncontrolled"])

const Source = Schema.Struct({
  name: Schema.String,
  partOf: optional(Schema.String),
  state: State,
  tokens: Schema.NullOr(Schema.Int),
  note: Schema.String,
})

const Step = Schema.Struct({
  id: Schema.String,
  status: Schema.Literals(["blocked", "ready", "stale", "done"]),
  description: Schema.String,
  needs: Strings,
  produces: Strings,
  because: Strings,
  staleUpstream: Strings,
  warnings: optional(Strings),
  instructions: optional(Schema.String),
})

const Flow = Schema.Struct({
  name: Schema.String,
  description: Schema.String,
  path: Schema.String,
  steps: Schema.Array(Step),
})

export const group = HttpApiGroup.make("health").add(
  get("/repository", {
    summary: "What is served: the repository's name, its worktrees, and the agent folder if there is one",
    input: {},
    output: {
      name: Schema.String,
      /** The worktree that the server started in. */
      worktree: Schema.String,
      worktrees: Schema.Array(Worktree),
      folder: Schema.NullOr(Schema.String),
    },
  }),
  get("/health", {
    summary: "The index, skipped files, languages, storage and attached clients. It indexes nothing",
    input: { worktree },
    output: health,
  }),
  get("/hidden", {
    summary: "How many of the files that git tracks are hidden from agents, and some of the reasons",
    input: { worktree },
    output: { files: Schema.Int, reasons: Strings },
  }),
  get("/model", {
    summary: "The model that finds code by meaning, if one is on, and how many files have their vectors",
    input: { worktree },
    output: {
      name: Schema.NullOr(Schema.String),
      files: Schema.Int,
      embedded: Schema.Int,
      /** Why answers go by words alone. */
      problem: optional(Schema.String),
    },
  }),
  post("/sync", {
    summary: "Brings the index up to date",
    input: { worktree, vectors: Field.optional(Schema.Boolean, "Make the model's missing vectors too") },
    output: { index: Index, warnings: Strings },
  }),
  get("/context", {
    summary: "The context ledger: each source of text in the agent's context, with its cost",
    input: {},
    output: { sources: Schema.Array(Source), loadedTokens: Schema.Int },
  }),
  get("/flows", {
    summary: "The flow boards of the agent folder; none when no folder is served",
    input: {},
    output: {
      flows: Schema.Array(Flow),
      problems: Schema.Array(Schema.Struct({ path: Schema.String, line: Schema.Int, message: Schema.String })),
    },
  }),
)
