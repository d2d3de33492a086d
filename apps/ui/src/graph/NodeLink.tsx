import type { Output } from "@solera/server/api"
import type { JSX } from "preact"
import { visible } from "../format.ts"
import { Badge, Path } from "../parts/Marks.tsx"
import { hrefWith } from "../route.ts"
import type { Theme } from "../shell/theme.ts"
import { colourOf, type Kind, type Node, nameOf } from "./style.ts"

export function Swatch({ kind, theme }: { kind: Kind; theme: Theme }): JSX.Element {
  return <span class="dot" title={kind} style={{ background: colourOf(kind, theme) }} />
}

interface Props {
  readonly node: Node & Partial<Output<"POST /graph">["answer"][number]>
  readonly theme: Theme
  readonly selected?: string | undefined
}

export function NodeLink({ node, theme, selected }: Props): JSX.Element {
  const { id, kind, path, lines, note, guessed, link, callLines = [], calls = [], depth = 1 } = node
  const where = note ? `${note.status} ${note.kind}` : lines ? `${path}:${lines[0]}` : path.replace(/\/?[^/]*$/, "")
  return (
    <a
      class="row node"
      href={hrefWith({ node: id })}
      title={id}
      aria-current={id === selected ? "true" : undefined}
      data-member
    >
      <Swatch kind={kind} theme={theme} />
      <span class="clip name">{nameOf(node)}</span>
      <Path path={where} />
      {link && <Badge tone="violet">{link}</Badge>}
      {depth > 1 && <Badge>depth {depth}</Badge>}
      {guessed && <Badge tone="amber">guess</Badge>}
      {calls.map(({ line, text }) => (
        <code key={line} class="clip call">
          <span class="muted">{line}</span> {visible(text)}
        </code>
      ))}
      {calls.length > 0 && callLines.length > calls.length && (
        <span class="clip call muted small">also on line {callLines.slice(calls.length).join(", ")}</span>
      )}
    </a>
  )
}
