import { useMutation } from "@tanstack/preact-query"
import { RefreshCw } from "lucide-preact"
import type { JSX } from "preact"
import { call, useApi } from "../api.ts"
import { count, number } from "../format.ts"
import { Button } from "../parts/Button.tsx"
import { Badge, Meter } from "../parts/Marks.tsx"
import { Loaded, Trouble, Warnings } from "../parts/States.tsx"

export function Model({ worktree }: { worktree: string | undefined }): JSX.Element {
  const query = useApi("GET /model", { worktree }, { live: "seldom" })
  const embed = useMutation({
    mutationFn: () => call("POST /sync", { worktree, vectors: true }),
    onSuccess: () => query.refetch(),
  })
  return (
    <section class="card" aria-label="Search by meaning">
      <Loaded query={query}>
        {({ name, files, embedded, problem }) => (
          <>
            <header class="spread">
              <h2>Search by meaning</h2>
              {problem ? (
                <Badge tone="red">not working</Badge>
              ) : name === null ? (
                <Badge>off</Badge>
              ) : (
                <Badge tone={embedded < files ? "amber" : "green"}>{embedded < files ? "partial" : "ready"}</Badge>
              )}
            </header>
            <div class="padded stack">
              {name !== null && <code>{name}</code>}
              {problem ? (
                <Warnings warnings={[`Answers go by words alone. ${problem}`]} />
              ) : name === null ? (
                <p class="muted">
                  Code and notes are found by their words. <code>solera model pull</code> turns on a local model.
                </p>
              ) : (
                <>
                  <div class="spread">
                    <span class="muted">
                      <strong class="large">{number(embedded)}</strong> of {count(files, "file")}
                    </span>
                    <Button off={embed.isPending || embedded === files} onClick={embed.mutate}>
                      <RefreshCw class={embed.isPending ? "spinner" : ""} /> Embed the rest
                    </Button>
                  </div>
                  <Meter shares={[["green", embedded / files]]} />
                </>
              )}
              <Trouble error={embed.error} />
              <Warnings warnings={embed.data?.warnings} />
            </div>
          </>
        )}
      </Loaded>
    </section>
  )
}
