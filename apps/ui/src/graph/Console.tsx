import type { Output } from "@solera/server/api"
import { Terminal } from "lucide-preact"
import type { JSX } from "preact"
import { useEffect, useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { count } from "../format.ts"
import { Notice, Trouble } from "../parts/States.tsx"
import { go, hrefWith, type Parameters } from "../route.ts"
import type { Theme } from "../shell/theme.ts"
import { NodeLink } from "./NodeLink.tsx"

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
  const [line, setLine] = useState(q ?? "")
  useEffect(() => setLine(q ?? ""), [q])
  const relations = useApi("GET /graph/schema", { worktree }).data?.relations ?? []
  const run = (event: Event) => {
    event.preventDefault()
    if (line.trim() === q) again()
    go(hrefWith({ q: line.trim() || undefined, node: undefined }))
  }
  return (
    <section class="console" aria-label="Console">
      <form class="spread" onSubmit={run}>
        <label class="keyed muted">
          <Terminal /> <code class="wide-only figure">solera graph</code>
          <input
            aria-label="Query"
            placeholder="callers SYMBOL --depth 2"
            title={`The relations: ${relations.join(", ")}`}
            spellcheck={false}
            autocapitalize="off"
            list="relations"
            value={line}
            onInput={(event) => setLine(event.currentTarget.value)}
          />
        </label>
        <datalist id="relations">
          {relations.map((relation) => (
            <option key={relation} value={`${relation} ${selected ?? ""}`} />
          ))}
        </datalist>
        {q !== undefined && result && (
          <span class="muted small figure wide-only">{count(result.answer.length, "result")}</span>
        )}
        <button type="submit">Run</button>
      </form>
      <div class="answer" data-list>
        {q !== undefined && <Trouble error={error} />}
        {result?.warnings.map((warning) => (
          <Notice key={warning}>{warning}</Notice>
        ))}
        {result?.answer.map((node) => (
          <NodeLink key={node.id} {...{ node, theme, selected }} />
        ))}
        {q !== undefined && result?.answer.length === 0 && (
          <p class="row muted">Nothing was found. Try another relation or target.</p>
        )}
      </div>
    </section>
  )
}
