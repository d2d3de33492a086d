import type { NoteRecord } from "./NoteRecord.ts"
import type { NewRevision } from "./Transaction.ts"

type Body = NewRevision["body"]

/** A person stated or accepted this text, in this scope and state, and nothing else. */
const substanceOf = (body: Body): string =>
  JSON.stringify([
    body.text,
    body.state,
    body.kind,
    body.properties,
    body.branch,
    body.environmentScope,
    body.featureFlags,
  ])

/** But for its name or its formatting. */
const isSameCode = ({ proofs: before }: Body, { proofs: after }: Body): boolean =>
  before.length === after.length &&
  before.every(
    ({ shape, tokenHash }, at) => shape === after[at]?.shape || (tokenHash && tokenHash === after[at]?.tokenHash),
  )

/** A revision with no more trust than it is due. What an agent makes of a person's note is the agent's statement. */
export function withTrust(before: NoteRecord | undefined, after: Body): Body {
  if (before !== undefined && substanceOf(before) === substanceOf(after) && isSameCode(before, after))
    return { ...after, accepted: before.accepted || after.action === "accept" }
  const isTakenOver = after.state === "active" && after.author.role === "person" && after.by.role === "agent"
  return { ...after, accepted: false, author: isTakenOver ? after.by : after.author }
}
