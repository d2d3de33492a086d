import { SoleraError } from "@solera/core"
import { checked, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Mask, maskValue, safeName } from "../Alias.ts"
import { type MemoryServices, normalFlags, quickContextAt } from "../MemoryContext.ts"
import type { Author, Written } from "../Note.ts"
import { ChangeRequest, Name, RememberRequest } from "../Requests.ts"
import { signed } from "../Signature.ts"
import { acknowledged } from "./Acknowledgement.ts"
import { type AllNotes, withAllNotes } from "./AllNotes.ts"
import { anchored, asBefore, checkCodeSeen, refreshed, renewed } from "./Anchoring.ts"
import { MOST_LINKS, MOST_PROPERTIES, type NoteBody, type NoteRecord, storedId, unknown } from "./NoteRecord.ts"
import { commit, existing, type NewRevision } from "./Transaction.ts"
import { withTrust } from "./Trust.ts"

type Writing<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

const putAway = ({ id, state }: NoteRecord): SoleraError => usage(`Note ${id} is ${state}.`, "Revive it first.")

/** A change to the copy of a shared note would reach no one. */
const notInTree = (id: string, path: string): SoleraError =>
  usage(
    `Note ${id} was shared as ${path}, which is gone or left out here.`,
    "Change it where that file is. Or share it again, or revive it as a note of your own.",
  )

/** The user's notes lie apart from any repository, and can say nothing of one. */
function scopeFault(
  before: NoteRecord | undefined,
  { scope, anchors = [], shared }: Pick<RememberRequest, "scope" | "anchors" | "shared">,
): SoleraError | undefined {
  if (before && scope && (scope === "user") !== (before.scope === "user"))
    return usage("A note cannot move to or from the scope user.", "Write it anew in that scope, and retire this one.")
  if ((before?.scope ?? scope) !== "user" || (anchors.length === 0 && !shared)) return undefined
  return usage(
    `A note of the scope user is for all your repositories, so it ${shared ? "cannot be shared in one" : "has no anchors"}.`,
    "Write a note of the scope repo for that.",
  )
}

/** A name is looked up as it is, so it cannot be stored masked. */
const checkNames = Effect.fnUntraced(function* (names: ReadonlyArray<string | undefined>, mask: Mask) {
  for (const name of names.filter((name) => name !== undefined)) {
    if (mask(name) !== name) return yield* usage("An id, a kind or a name holds a secret.", "Choose another.")
    yield* checked(Name, name)
  }
})

const branchOf = ({ git: { branch } }: Snapshot): Effect.Effect<string, SoleraError> =>
  branch
    ? Effect.succeed(branch)
    : usage("No branch is checked out here.", "Check one out, or give the note the scope repo.")

export const remember = Effect.fn("Notes.remember")(function* (input: RememberRequest, who: Author): Writing<Written> {
  const given = yield* checked(RememberRequest, input)
  const context = yield* quickContextAt(given.cwd)
  const { mask, snapshot } = context
  const author = yield* signed(who, mask)
  yield* checkNames(
    [given.expectedRevision ? undefined : given.id, given.kind, ...Object.keys(given.properties ?? {})],
    mask,
  )
  if (given.id === undefined && given.expectedRevision)
    return yield* usage("An expected revision needs a note.", "Give the id of the note to correct.")
  const request = {
    ...given,
    id: given.id && (yield* withAllNotes(context, () => storedId(given.id ?? ""))),
    shared: given.shared || undefined,
    text: given.text && mask(given.text),
    reason: given.reason && mask(given.reason),
    environmentScope: given.environmentScope && mask(given.environmentScope),
    featureFlags: given.featureFlags && normalFlags(given.featureFlags.map(mask)),
    properties: Object.entries(given.properties ?? {}).map(
      ([name, value]) => [name, maskValue(name, value, mask)] as const,
    ),
  }

  const written = yield* commit(
    context,
    request,
    Effect.fnUntraced(function* (before): Writing<NewRevision> {
      const { cwd, scope } = request
      const refusal = before?.copyOf ? notInTree(before.id, before.copyOf.path) : scopeFault(before, request)
      if (refusal) return yield* refusal
      const text = request.text ?? before?.text ?? (yield* usage("A new note needs a text.", "Say what to remember."))
      const properties = [...new Map([...Object.entries(before?.properties ?? {}), ...request.properties])]
      const kept = properties.filter(([, value]) => value !== "")
      if (kept.length > MOST_PROPERTIES)
        return yield* usage(
          `A note has at most ${MOST_PROPERTIES} properties.`,
          "Give one an empty value to remove it.",
        )
      const rewritten = text !== before?.text
      // Or the writer would take it that the new words are on offer.
      if (rewritten && before !== undefined && before.state !== "active") return yield* putAway(before)
      const branch = scope === "branch" ? yield* branchOf(snapshot) : scope === "repo" ? null : (before?.branch ?? null)
      // New words are about the code as it is now.
      const { proofs, proved } =
        request.anchors !== undefined || before === undefined
          ? yield* anchored(request.anchors ?? [], cwd)
          : rewritten
            ? yield* renewed({ ...before, branch }, cwd)
            : asBefore(before)
      yield* checkCodeSeen(before, request)
      const body: NewRevision["body"] = {
        text,
        kind: request.kind ?? before?.kind ?? "insight",
        author: rewritten || before === undefined ? author : before.author,
        accepted: false,
        branch,
        environmentScope: (request.environmentScope ?? before?.environmentScope) || undefined,
        featureFlags: request.featureFlags ?? before?.featureFlags ?? [],
        properties: Object.fromEntries(kept),
        links: before?.links ?? [],
        supersededBy: before?.supersededBy,
        state: before?.state ?? "active",
        proofs,
        action: before === undefined ? "remember" : "correct",
        by: author,
        reason: request.reason,
        scope: scope === "user" ? scope : before?.scope,
        shared: before?.shared,
      }
      return { body: withTrust(before, body), proved }
    }),
  )
  return yield* acknowledged(written, given.cwd, mask)
})

const otherNote = Effect.fnUntraced(function* (all: AllNotes, { id, action, target }: ChangeRequest) {
  if (target === undefined || target === id) return yield* usage(`To ${action} takes another note.`, "Give its id.")
  return yield* existing(all, target)
})

/** What an action changes, anchors aside. */
const effectOf = Effect.fnUntraced(function* (
  all: AllNotes,
  request: ChangeRequest,
  before: NoteRecord,
): Writing<Partial<NoteBody>> {
  const { mask } = all.context
  if (before.copyOf && request.action !== "share" && request.action !== "revive")
    return yield* notInTree(before.id, before.copyOf.path)
  const name = request.name ?? "related"
  const otherLinks = before.links.filter(
    (link) => safeName(link.name, mask) !== safeName(name, mask) || link.to !== request.target,
  )
  switch (request.action) {
    case "confirm":
    case "accept":
      return before.state === "active" ? {} : yield* putAway(before)
    case "share":
      return before.state === "active" || before.copyOf
        ? { state: "active", supersededBy: undefined }
        : yield* putAway(before)
    case "retire":
      return { state: "retired", supersededBy: undefined }
    case "close":
      return { state: "closed", supersededBy: undefined }
    case "revive":
      return { state: "active", supersededBy: undefined }
    case "supersede": {
      const heir = yield* otherNote(all, request)
      // Only an active note takes over, so successors cannot go round in a circle.
      if (heir.state === "active") return { state: "superseded", supersededBy: heir.id }
      return yield* usage(`Note ${heir.id} is ${heir.state} itself.`, "Revive it, or name another.")
    }
    case "link":
      if (otherLinks.length < MOST_LINKS)
        return { links: [...otherLinks, { name, to: (yield* otherNote(all, request)).id }] }
      return yield* usage(`A note has at most ${MOST_LINKS} links.`, "Unlink one first.")
    case "unlink":
      if (otherLinks.length < before.links.length) return { links: otherLinks }
      return yield* usage(`Note ${before.id} has no such link.`, "Give the link's name and the note that it leads to.")
  }
})

export const change = Effect.fn("Notes.change")(function* (input: ChangeRequest, who: Author): Writing<Written> {
  const given = yield* checked(ChangeRequest, input)
  const context = yield* quickContextAt(given.cwd)
  const { mask } = context
  const by = yield* signed(who, mask)
  const { action, anchors, cwd } = given
  if (action === "link") yield* checkNames([given.name], mask)
  if (action === "accept" && by.role !== "person") {
    const hint = `Ask the user to run \`solera note accept ${given.id}\`.`
    return yield* new SoleraError({ code: "unsafe", message: "Only a person can accept a note.", hint })
  }
  if (anchors !== undefined && action !== "confirm")
    return yield* usage(`To ${action} takes no anchors.`, "Give them when you confirm or correct the note.")
  const isLink = action === "link" || action === "unlink"
  // Or "retire OTHER" would retire this note and not that one.
  if (!isLink && (given.name ?? (action === "supersede" ? undefined : given.target)) !== undefined)
    return yield* usage(
      `To ${action} takes ${action === "supersede" ? "one other note and no name" : "no other note"}.`,
      "The id names the note that is changed.",
    )
  const [{ id }, target] = yield* withAllNotes(context, (all) =>
    Effect.all([existing(all, given.id), given.target ? storedId(given.target) : Effect.undefined]),
  )
  const shared = action === "share" || undefined
  const request = { ...given, id, target, shared, reason: given.reason && mask(given.reason) }

  const written = yield* commit(
    context,
    request,
    Effect.fnUntraced(function* (before, all): Writing<NewRevision> {
      if (before === undefined) return yield* unknown(id)
      const refusal = scopeFault(before, request)
      if (refusal) return yield* refusal
      const changed = yield* effectOf(all, request, before)
      const { proofs, proved, objection } =
        action === "confirm"
          ? yield* anchors ? anchored(anchors, cwd) : renewed(before, cwd)
          : shared && !before.shared
            ? yield* refreshed(before, cwd)
            : asBefore(before)
      if (objection !== undefined) return yield* objection
      yield* checkCodeSeen(before, request)
      const body = { ...before, ...changed, proofs, action, by, reason: request.reason }
      return { body: withTrust(before, body), proved }
    }),
  )
  return yield* acknowledged(written, cwd, mask)
})
