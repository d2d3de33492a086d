import type { Reply, SoleraError } from "@solera/core"
import * as Effect from "effect/Effect"
import { toggle } from "../../Flags.ts"
import { print, table } from "../../Output.ts"

export const explainFlag = toggle("explain", "Add the reason for each item, outside the budget")

const shares = (signals: Readonly<Record<string, number>> = {}): string =>
  Object.entries(signals)
    .filter(([, share]) => Math.abs(share) >= 0.005)
    .sort(([, a], [, b]) => b - a)
    .map(([signal, share]) => `${signal} ${Math.round(share * 100)}%`)
    .join(", ")

const explained = ({ pack, text, explanations }: Reply, json: boolean): string => {
  const items = pack.items.map((item, at) => ({
    ...item,
    ...explanations[at],
    ...(item.reason && { reason: item.reason }),
  }))
  if (json) return JSON.stringify({ ...pack, items })
  const rows = items.map(({ id, state, path, lines, reason = "", score, signals }) => [
    id,
    state,
    path === undefined ? "" : `${path}:${lines?.join("-")}`,
    score?.toFixed(2) ?? "",
    [reason, shares(signals)].filter(Boolean).join(": "),
  ])
  return `${text}\n${table(["id", "state", "place", "score", "why"], rows, "The pack has no items.")}`
}

/** Prints a pack, and only then counts it as seen. */
export const deliver = (reply: Reply, json: boolean, explain = false): Effect.Effect<void, SoleraError> =>
  Effect.andThen(
    print(explain && !reply.why ? explained(reply, json) : json ? JSON.stringify(reply.why ?? reply.pack) : reply.text),
    reply.confirm,
  )
