import { SoleraError } from "@solera/core"
import { Claims, Conflicts } from "@solera/memory/internal"
import { ClaimsRequest, ProofsRequest } from "@solera/memory/internal/requests"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { common, maybe } from "../../Flags.ts"
import { show } from "../../Output.ts"
import { flagsOf, requestOf } from "../../RequestFlags.ts"
import { caller, folderOf } from "./Caller.ts"
import { withState } from "./State.ts"

export const claims = Command.make(
  "claims",
  { request: flagsOf(ClaimsRequest), ...common },
  ({ repo, json, request }) =>
    withState(repo, Effect.flatMap(requestOf(ClaimsRequest, request, repo), Claims.list)).pipe(
      Effect.flatMap((claims) => show(json, { claims }, () => Claims.asText(claims))),
    ),
).pipe(Command.withDescription("List the facts that packs, notes and runs rest on, checked against the tree"))

export const proofs = Command.make(
  "proofs",
  { request: flagsOf(ProofsRequest), ...common },
  ({ repo, json, request }) =>
    withState(repo, Effect.flatMap(requestOf(ProofsRequest, request, repo), Claims.proofs)).pipe(
      Effect.flatMap((proofs) => show(json, { proofs }, () => Claims.proofsAsText(proofs))),
    ),
).pipe(Command.withDescription("List the hashes behind claims, checked against the tree"))

export const conflicts = Command.make(
  "conflicts",
  {
    id: maybe(Flag.String("resolve"), "Let both sides of this conflict stand"),
    as: maybe(Flag.Literals("as", Conflicts.Resolution.literals), "How they go together"),
    ...common,
  },
  ({ repo, json, id, as }) =>
    withState(
      repo,
      Effect.gen(function* () {
        if ((id === undefined) !== (as === undefined)) {
          const hint = "Give --resolve ID --as coexists_with, or --as variant_of."
          return yield* new SoleraError({ code: "usage", message: "--resolve and --as go together.", hint })
        }
        const cwd = folderOf(repo)
        const found =
          id === undefined || as === undefined
            ? yield* Conflicts.list({ cwd })
            : [yield* Conflicts.resolve({ id, as, cwd }, caller(undefined))]
        yield* show(json, { conflicts: found }, () => Conflicts.asText(found))
      }),
    ),
).pipe(Command.withDescription("List rules and notes that seem to oppose each other, or resolve one such pair"))
