import type { Output } from "@solera/server/api"
import { ChevronRight } from "lucide-preact"
import type { JSX } from "preact"
import { useState } from "preact/hooks"
import { lines, percent } from "../format.ts"
import { Code, type Line, numbered, patched } from "../parts/Code.tsx"
import { Badge, Key, Meter, type Tone } from "../parts/Marks.tsx"
import { hrefOf } from "../route.ts"

export type Item = Output<"GET /reply">["items"][number]

const STATES: Record<Item["state"], readonly [string, Tone]> = {
  NEW: ["new", "green"],
  CHANGED: ["changed", "blue"],
  PINNED: ["pinned", "violet"],
  OMIT_UNCHANGED: ["held", "grey"],
  RESTORE_AVAILABLE: ["offered", "teal"],
  INVALIDATE_PREVIOUS: ["invalid", "red"],
}

const SIGNAL_TONES: ReadonlyArray<Tone> = ["amber", "blue", "teal", "violet", "green"]

const linesOf = ({ text, patch, excerpts, lines }: Item): ReadonlyArray<Line> | undefined => {
  if (patch !== undefined) return patched(patch)
  return text === undefined ? excerpts?.map(({ line, text }) => ({ number: line, text })) : numbered(text, lines?.[0])
}

function Signals({ signals }: { signals: NonNullable<Item["signals"]> }): JSX.Element {
  const shares = Object.entries(signals)
    .filter(([, share]) => Math.abs(share) >= 0.005)
    .sort(([, a], [, b]) => b - a)
    .map(([name, share], at) => ({
      name: name.replace(/[A-Z]/g, " $&").toLowerCase(),
      share,
      tone: share < 0 ? "red" : (SIGNAL_TONES[at] ?? "grey"),
    }))
  return (
    <>
      <Meter shares={shares.map(({ tone, share }) => [tone, share])} />
      <span class="cluster">
        {shares.map(({ name, share, tone }) => (
          <Key key={name} tone={tone}>
            {name} {percent(share)}
          </Key>
        ))}
      </span>
    </>
  )
}

interface Props {
  readonly item: Item
  /** The highest score in the pack. */
  readonly best: number
  readonly opens: boolean
  readonly worktree: string | undefined
}

export function ItemCard({ item, best, opens, worktree }: Props): JSX.Element {
  const [open, setOpen] = useState(opens)
  const { id, state, kind, path, symbol, reason, score, signals } = item
  const [label, tone] = STATES[state]
  const place = path && `${path}${item.lines ? `:${lines(item.lines)}` : ""}`
  const name = id === "*" ? "All that came before" : symbol
  const code = open ? linesOf(item) : undefined
  return (
    <details class="item" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-member>
        <ChevronRight />
        <Badge tone={tone}>{label}</Badge>
        <span class="name">
          {name && <code class="clip symbol">{name}</code>}
          {place && <code class={name ? "clip muted" : "clip"}>{place}</code>}
        </span>
        {kind !== undefined && kind !== "source" && <Badge tone="violet">{kind}</Badge>}
        {item.patch !== undefined && <Badge>patch</Badge>}
        {item.moved && <Badge tone="amber">moved</Badge>}
        {item.partial && <Badge tone="amber">partial</Badge>}
        {score !== undefined && (
          <span class="score figure muted small wide-only" title="Score">
            <Meter shares={[["grey", score / best]]} /> {score.toFixed(2)}
          </span>
        )}
      </summary>
      {open && (
        <div class="why stack tight muted small">
          <p class="spread">
            <span>
              <strong>Why</strong> {reason}
            </span>
            {path && state !== "INVALIDATE_PREVIOUS" && !item.withheld && (
              <a class="figure" href={hrefOf("graph", { node: symbol ? `${path}#${symbol}` : path, worktree })}>
                Show in graph
              </a>
            )}
            {kind === "note" && symbol && (
              <a class="figure" href={hrefOf("memories", { note: symbol, worktree })}>
                Open in Memories
              </a>
            )}
          </p>
          {signals && <Signals signals={signals} />}
        </div>
      )}
      {code && <Code lines={code} path={path} />}
    </details>
  )
}
