import type { Output } from "@solera/server/api"
import { Eye, Pencil } from "lucide-preact"
import type { JSX } from "preact"
import { useState } from "preact/hooks"
import { lines } from "../format.ts"
import { Path } from "../parts/Marks.tsx"

const AT_FIRST = 5

/** What the agent read and edited by itself between two turns, the latest first. */
export function Observed({ accesses }: { accesses: Output<"GET /turns">["observed"] | undefined }): JSX.Element | null {
  const [isWhole, setWhole] = useState(false)
  if (accesses === undefined) return null
  const shown = accesses.toReversed().slice(0, isWhole ? undefined : AT_FIRST)
  return (
    <ul class="observed muted small" aria-label="Seen by hooks" title="The agent's own tools, as a hook saw them">
      {shown.map(({ action, path, lines: runs }, at) => (
        <li key={accesses.length - at} class="keyed">
          {action === "read" ? <Eye /> : <Pencil />}
          <span class="figure">{action === "read" ? "read" : "edited"}</span>
          <Path path={runs.length > 0 ? `${path}:${runs.map(lines).join(",")}` : path} />
        </li>
      ))}
      {shown.length < accesses.length && (
        <li>
          <button type="button" class="plain" onClick={() => setWhole(true)} data-member>
            and {accesses.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  )
}
