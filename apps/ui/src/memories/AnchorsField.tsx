import { Plus } from "lucide-preact"
import type { JSX } from "preact"
import { useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { Path } from "../parts/Marks.tsx"
import { Search } from "../parts/Search.tsx"
import { anchorsIn } from "./writing.ts"

interface Props {
  readonly value: string
  readonly onChange: (value: string) => void
  /** Anchors whose code is gone. What is found takes the place of the first. */
  readonly gone: ReadonlyArray<string>
  readonly readOnly: boolean
  readonly worktree: string | undefined
}

export function AnchorsField({ value, onChange, gone, readOnly, worktree }: Props): JSX.Element {
  const [query, setQuery] = useState("")
  const found = useApi("GET /graph/search", query.trim() ? { query, limit: 8, worktree } : undefined, { once: true })
  const anchors = anchorsIn(value)
  const lost = anchors.find((anchor) => gone.includes(anchor))
  const add = (target: string) => {
    if (!readOnly) onChange([...new Set([...anchors.filter((anchor) => anchor !== lost), target])].join("\n"))
    setQuery("")
  }
  const code = found.data?.nodes.filter(({ kind }) => kind !== "note")
  return (
    <div class="stack tight">
      <label class="stack tight muted">
        The code that it is about. The note turns stale when that changes.
        <textarea
          class="anchors"
          aria-label="Anchors"
          placeholder="PATH or PATH#SYMBOL, one on each line"
          spellcheck={false}
          readOnly={readOnly}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <div class="stack tight found" data-list>
        <Search
          label={lost ? `Find the code that replaces ${lost}` : "Find code to add"}
          value={query}
          onChange={setQuery}
        />
        {code?.map(({ id, path, symbol }) => (
          <button
            key={id}
            type="button"
            class="plain"
            onClick={() => add(symbol ? `${path}#${symbol}` : path)}
            data-member
          >
            <Plus /> <code>{symbol}</code> <Path path={path} />
          </button>
        ))}
        {code?.length === 0 && <p class="muted">No file or symbol has that in its name.</p>}
      </div>
    </div>
  )
}
