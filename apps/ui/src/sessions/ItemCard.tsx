import { ChevronRight } from "lucide-preact"
import type { JSX } from "preact"
import { useMemo, useState } from "preact/hooks"
import { lines, percent, visible } from "../format.ts"
import { Code, type Line, numbered, patched } from "../parts/Code.tsx"
import { Marked, patternOf } from "../parts/Marked.tsx"
import { Badge, Meter, type Tone } from "../parts/Marks.tsx"
import { hrefOf } from "../route.ts"
import { type Item, Why } from "./Why.tsx"

const STATES: Record<Item["state"], readonly [string, Tone]> = {
  NEW: ["new", "green"],
  CHANGED: ["changed", "blue"],
  PINNED: ["pinned", "violet"],
  OMIT_UNCHANGED: ["held", "grey"],
  RESTORE_AVAILABLE: ["offered", "teal"],
  INVALIDATE_PREVIOUS: ["invalid", "red"],
}

const linesOf = ({ text, patch, change, excerpts, lines }: Item): ReadonlyArray<Line> | undefined => {
  if (patch !== undefined) return patched(patch)
  if (change !== undefined) return patched(change).slice(1)
  return text === undefined ? excerpts?.map(({ line, text }) => ({ number: line, text })) : numbered(text, lines?.[0])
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
  const { id, state, kind, path, symbol, score, matched, excerpts } = item
  const pattern = useMemo(() => patternOf(matched?.spellings), [matched])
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
          {name && (
            <code class="clip symbol">
              <Marked text={name} pattern={pattern} />
            </code>
          )}
          {place && (
            <code class={name ? "clip path muted" : "clip path"}>
              <bdi>
                <Marked text={place} pattern={pattern} />
              </bdi>
            </code>
          )}
          {!open && excerpts?.[0] && (
            <code class="clip muted excerpt">
              <Marked text={visible(excerpts[0].text)} pattern={pattern} />
            </code>
          )}
        </span>
        {kind !== undefined && kind !== "source" && <Badge tone="violet">{kind}</Badge>}
        {item.patch !== undefined && <Badge>patch</Badge>}
        {item.moved && <Badge tone="amber">moved</Badge>}
        {item.partial && <Badge tone="amber">partial</Badge>}
        {score !== undefined && (
          <span class="score figure muted small" title="Its score">
            <Meter shares={[["grey", score / best]]} />{" "}
            <span>{score > 0 && score < 0.005 ? "<1%" : percent(score)}</span>
          </span>
        )}
      </summary>
      {open && (
        <div class="why small">
          <div class="stack tight">
            <Why item={item} />
          </div>
          <p class="stack tight">
            {path && !path.startsWith("dep:") && state !== "INVALIDATE_PREVIOUS" && !item.withheld && (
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
        </div>
      )}
      {code && <Code lines={code} {...{ path, pattern }} />}
    </details>
  )
}
