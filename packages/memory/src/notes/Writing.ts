import { SoleraError } from "@solera/core"
import { checked, type Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { type Mask, safeName } from "../Alias.ts"
import { type MemoryServices, normalFlags, quickContextAt } from "../MemoryContext.ts"
import type { Author, Written } from "../Note.ts"
import { ChangeRequest, Name, RememberRequest } from "../Requests.ts"
import { signed } from "../Signature.ts"
import { acknowledged } from "./Acknowledgement.ts"
import { anchored, asBefore, checkCodeSeen, renewed } from "./Anchoring.ts"
import { type NoteBody, type NoteRecord, storedId, unknown } from "./NoteRecord.ts"
import { commit, existing, type NewRevision } from "./Transaction.ts"
import { withTrust } from "./Trust.ts"

type Writing<A> = Effect.fn.Return<A, SoleraError, MemoryServices>

const MOST_PROPERTIES = 50
const MOST_LINKS = 200

const usage = (message: string, hint: string): SoleraError => new SoleraError({ code: "usage", message, hint })

const putAway = ({ id, state }: NoteRecord): SoleraError => usage(`Note ${id} is ${state}.`, "Revive it first.")

/** A name is looked up as it is, so it cannot be stored masked. */
const checkNames = Effect.fnUntraced(function* (names: ReadonlyArray<string | undefined>, mask: Mask) {
  for (const name of names.filter((name) => name !== undefined)) {
    if (mask(name) !== name) return yield* usage("An id, a kind or a name holds a secret.", "Choose another.")
    yield* checked(Name, name)
  }
})

/** Some secrets are known only by the name that they are given. */
const maskValue = (name: string, value: string, mask: Mask): string => {
  const pair = mask(`${name}=${value}`)
  return mask(pair.startsWith(`${name}=`) ? pair.slice(name.length + 1) : value)
}

const branchOf = ({ git: { branch } }: Snapshot): Effect.Effect<string, SoleraError> =>
  branch
    ? Effect.succeed(branch)
    : usage("No branch is checked out here.", "Check one out, or give the note the scope repo.")

export const remember = Effect.fn("Notes.remember")(function* (input: RememberRequest, who: Author): Writing<Written> {
  const given = yield* checked(RememberRequest, input)
  const { mask, snapshot } = yield* quickContextAt(given.cwd)
  const author = yield* signed(who, mask)
  yield* checkNames(
    [given.expectedRevision ? undefined : given.id, given.kind, ...Object.keys(given.properties ?? {})],
    mask,
  )
  if (given.id === undefined && given.expectedRevision)
    return yield* usage("An expected revision needs a note.", "Give the id of the note to correct.")
  const request = {
    ...given,
    id: given.id && (yield* storedId(given.id)),
    text: given.text && mask(given.text),
    reason: given.reason && mask(given.reason),
    environmentScope: given.environmentScope && mask(given.environmentScope),
    featureFlags: given.featureFlags && normalFlags(given.featureFlags.map(mask)),
    properties: Object.entries(given.properties ?? {}).map(
      ([name, value]) => [name, maskValue(name, value, mask)] as const,
    ),
  }

  const written = yield* commit(
    request,
    Effect.fnUntraced(function* (before): Writing<NewRevision> {
      const { cwd, scope } = request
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
      }
      return { body: withTrust(before, body), proved }
    }),
  )
  return yield* acknowledged(written, given.cwd, mask)
})

const otherNote = Effect.fnUntraced(function* ({ id, action, target }: ChangeRequest) {
  if (target === undefined || target === id) return yield* usage(`To ${action} takes another note.`, "Give its id.")
  return yield* existing(target)
})

/** What an action changes, anchors aside. */
const effectOf = Effect.fnUntraced(function* (
  request: ChangeRequest,
  before: NoteRecord,
  mask: Mask,
): Writing<Partial<NoteBody>> {
  const name = request.name ?? "related"
  const otherLinks = before.links.filter(
    (link) => safeName(link.name, mask) !== safeName(name, mask) || link.to !== request.target,
  )
  switch (request.action) {
    case "confirm":
    case "accept":
      return before.state === "active" ? {} : yield* putAway(before)
    case "retire":
      return { state: "retired", supersededBy: undefined }
    case "close":
      return { state: "closed", supersededBy: undefined }
    case "revive":
      return { state: "active", supersededBy: undefined }
    case "supersede": {
      const heir = yield* otherNote(request)
      // Only an active note takes over, so successors cannot go round in a circle.
      if (heir.state === "active") return { state: "superseded", supersededBy: heir.id }
      return yield* usage(`Note ${heir.id} is ${heir.state} itself.`, "Revive it, or name another.")
    }
    case "link":
      if (otherLinks.length < MOST_LINKS)
        return { links: [...otherLinks, { name, to: (yield* otherNote(request)).id }] }
      return yield* usage(`A note has at most ${MOST_LINKS} links.`, "Unlink one first.")
    case "unlink":
      if (otherLinks.length < before.links.length) return { links: otherLinks }
      return yield* usage(`Note ${before.id} has no such link.`, "Give the link's name and the note that it leads to.")
  }
})

export const change = Effect.fn("Notes.change")(function* (input: ChangeRequest, who: Author): Writing<Written> {
  const given = yield* checked(ChangeRequest, input)
  const { mask } = yield* quickContextAt(given.cwd)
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
  const { id } = yield* existing(given.id)
  const target = given.target && (yield* storedId(given.target))
  const request = { ...given, id, target, reason: given.reason && mask(given.reason) }

  const written = yield* commit(
    request,
    Effect.fnUntraced(function* (before): Writing<NewRevision> {
      if (before === undefined) return yield* unknown(id)
      const changed = yield* effectOf(request, before, mask)
      const { proofs, proved, objection } =
        action !== "confirm" ? asBefore(before) : yield* anchors ? anchored(anchors, cwd) : renewed(before, cwd)
      if (objection !== undefined) return yield* objection
      yield* checkCodeSeen(before, request)
      const body = { ...before, ...changed, proofs, action, by, reason: request.reason }
      return { body: withTrust(before, body), proved }
    }),
  )
  return yield* acknowledged(written, cwd, mask)
})
