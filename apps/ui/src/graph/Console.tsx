import "./console.css"
import type { Output } from "@solera/server/api"
import { Table2, Terminal } from "lucide-preact"
import type { JSX } from "preact"
import { useEffect, useState } from "preact/hooks"
import { count } from "../format.ts"
import { Notice, Trouble } from "../parts/States.tsx"
import { go, hrefWith, type Parameters } from "../route.ts"
import type { Theme } from "../shell/theme.ts"
import { NodeLink } from "./NodeLink.tsx"
import { ResultTable } from "./ResultTable.tsx"
import { SchemaPanel } from "./SchemaPanel.tsx"

interface Props {
  readonly parameters: Parameters
  readonly result: Output<"POST /graph"> | undefined
  readonly error: Error | null
  readonly theme: Theme
  /** Runs the present query once more. */
  readonly again: () => void
}

export function Console({
  parameters: { q, node: selected, worktree },
  result,
  error,
  theme,
  again,
}: Props): JSX.Element {
  const [text, setText] = useState(q ?? "")
  const [showsSchema, setShowsSchema] = useState(false)
  useEffect(() => setText(q ?? ""), [q])
  const run = (query: string) => {
    setText(query)
    setShowsSchema(false)
    if (query === q) again()
    go(hrefWith({ q: query || undefined, node: undefined }))
  }
  const submit = (event: Event) => {
    event.preventDefault()
    run(text.trim())
  }
  const found = q === undefined ? undefined : (result?.table?.rows ?? result?.answer)?.length
  return (
    <section class="console" aria-label="Console">
      <form class="spread" onSubmit={submit}>
        <label class="keyed muted">
          <Terminal />
          <textarea
            aria-label="Query"
            rows={1}
            placeholder="MATCH (f:File) RETURN f, or: callers SYMBOL"
            title="Cypher, or what follows `solera graph`. Shift+Enter starts a new line"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
          />
        </label>
        {found !== undefined && (
          <span class="muted small figure wide-only">{count(found, result?.table ? "row" : "result")}</span>
        )}
        <button type="button" aria-expanded={showsSchema} onClick={() => setShowsSchema(!showsSchema)}>
          <Table2 /> Schema
        </button>
        <button type="submit">Run</button>
      </form>
      {showsSchema ? (
        <SchemaPanel {...{ selected, worktree, run }} />
      ) : (
        <div class="answer" data-list>
          {q !== undefined && <Trouble error={error} />}
          {q !== undefined && !result && !error && (
            <p class="row muted" role="status">
              Running. A repository's first Cypher query builds a database, which takes a while.
            </p>
          )}
          {result?.warnings.map((warning) => (
            <Notice key={warning}>{warning}</Notice>
          ))}
          {result?.answer.map((node) => (
            <NodeLink key={node.id} {...{ node, theme, selected }} />
          ))}
          {result?.table && found !== 0 && <ResultTable {...result.table} selected={selected} />}
          {found === 0 && (
            <p class="row muted">{result?.table ? "No rows." : "Nothing was found. Try another relation or target."}</p>
          )}
        </div>
      )}
    </section>
  )
}
