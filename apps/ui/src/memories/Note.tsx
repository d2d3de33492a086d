import type { Output } from "@solera/server/api"
import { Check } from "lucide-preact"
import type { JSX } from "preact"
import { Badge, type Tone } from "../parts/Marks.tsx"

export type Note = Output<"GET /note">["note"]

export const isLive = ({ status }: Note): boolean =>
  status === "current" || status === "stale" || status === "elsewhere"

const TONES: Partial<Record<Note["status"], Tone>> = { current: "green", stale: "amber", elsewhere: "blue" }

export function Badges({ note: { kind, status, accepted, conflicts, scope, shared } }: { note: Note }): JSX.Element {
  return (
    <>
      <Badge tone="violet">{kind}</Badge>
      <Badge tone={TONES[status]}>{status}</Badge>
      {accepted && (
        <Badge tone="teal">
          <Check /> accepted
        </Badge>
      )}
      {shared && <Badge tone="blue">shared</Badge>}
      {scope === "user" && <Badge tone="blue">all repositories</Badge>}
      {conflicts.length > 0 && <Badge tone="red">in conflict</Badge>}
    </>
  )
}
