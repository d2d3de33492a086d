import type { Input } from "@solera/server/api"
import type { JSX } from "preact"
import { useEffect, useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { go, hrefWith } from "../route.ts"
import { Trouble } from "./States.tsx"

interface Props {
  /** The path in the address. */
  readonly path: string | undefined
  readonly request: Omit<Input<"POST /why">, "path">
}

/** Asks why a file is missing: from a task's pack, or without a task from every pack. */
export function WhyBox({ path, request }: Props): JSX.Element {
  const [typed, setTyped] = useState(path ?? "")
  useEffect(() => setTyped(path ?? ""), [path])
  const query = useApi("POST /why", path ? { ...request, path } : undefined, { once: true })
  const ask = (event: Event) => {
    event.preventDefault()
    if (typed.trim() === path) void query.refetch()
    go(hrefWith({ why: typed.trim() || undefined }), "replace")
  }
  return (
    <section class="stack tight" aria-label="Missing file">
      <form class="spread why-box" onSubmit={ask}>
        <label class="keyed muted">
          <span class="figure">Missing a file?</span>
          <input
            aria-label="Path"
            placeholder="Its path"
            spellcheck={false}
            autocapitalize="off"
            maxLength={4096}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit">Say why</button>
      </form>
      <Trouble error={query.error} />
      {query.isSuccess && (
        <p class="card padded prose" role="status">
          {query.data.reason}
        </p>
      )}
    </section>
  )
}
