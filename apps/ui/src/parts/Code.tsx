import "./code.css"
import type { JSX } from "preact"
import { useMemo } from "preact/hooks"
import { visible } from "../format.ts"
import { highlighted } from "./highlighting.ts"
import { Marked } from "./Marked.tsx"

export interface Line {
  readonly text: string
  readonly number?: number | undefined
  /** In a patch: `+`, `-`, a space, or `@` for the head of a hunk. */
  readonly sign?: string | undefined
}

const TONES = new Map(Object.entries({ "+": "green", "-": "red", "@": "grey" }))
const PROSE = /^$|\.(?:mdx?|markdown|rst|txt)$/i

export const numbered = (text: string, first = 1): Array<Line> =>
  text.split("\n").map((line, at) => ({ text: line, number: first + at }))

/** Unified-diff hunks, numbered by the new side. */
export const patched = (patch: string): Array<Line> => {
  let next = 1
  return patch.split("\n").map((line) => {
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1]
    if (start === undefined) return { text: line.slice(1), sign: line[0], number: line[0] === "-" ? undefined : next++ }
    next = Number(start)
    return { text: line, sign: "@" }
  })
}

interface Props {
  readonly lines: ReadonlyArray<Line>
  readonly path?: string | undefined
  /** The words to mark. */
  readonly pattern?: RegExp | undefined
}

export function Code({ lines, path = "", pattern }: Props): JSX.Element {
  const text = visible(lines.map((line) => line.text).join("\n"))
  const coloured = useMemo(() => highlighted(text, path), [text, path])
  return (
    <pre class={PROSE.test(path) ? "code wraps" : "code"}>
      {lines.map(({ text, number, sign }, at) => (
        <div key={at} class={`line ${TONES.get(sign ?? "") ?? ""}`} data-number={number} data-sign={sign}>
          <span data-sign={sign === "@" ? "" : sign}>
            {sign === "@"
              ? text
              : coloured[at]?.map((token, place) => (
                  <span key={place} class={token.kind}>
                    <Marked text={token.text} pattern={pattern} />
                  </span>
                ))}
          </span>
        </div>
      ))}
    </pre>
  )
}
