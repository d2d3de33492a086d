import "./sessions.css"
import { History } from "lucide-preact"
import type { JSX } from "preact"
import { useRef, useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { count } from "../format.ts"
import { Ago } from "../parts/Marks.tsx"
import { Search } from "../parts/Search.tsx"
import { Empty, Loaded } from "../parts/States.tsx"
import { go, hrefOf, hrefWith } from "../route.ts"
import type { ViewProps } from "../shell/View.ts"
import { Session } from "./Session.tsx"

const PAGE = 50

/** It opens on the latest session, and stays there whichever moves next. */
export function Sessions({ parameters }: ViewProps): JSX.Element {
  const { q = "" } = parameters
  const [limit, setLimit] = useState(PAGE)
  const query = useApi("GET /sessions", { limit, query: q.trim() || undefined }, { live: "often", steady: true })
  const shown = parameters.turn !== undefined ? "turn" : parameters.session !== undefined ? "session" : "list"
  const opened = useRef<string>(undefined)
  opened.current = parameters.session ?? opened.current ?? query.data?.sessions[0]?.sessionId
  const chosen = opened.current
  return (
    <Loaded query={query}>
      {({ sessions, total }) => {
        if (chosen === undefined && q === "" && !query.isPlaceholderData) {
          return (
            <Empty Icon={History} title="No agent has asked for context yet">
              Connect your agent with <code>solera init --connect</code>, and its turns appear here as they happen.
              Meanwhile, <a href={hrefOf("try")}>try a task</a> to see what it would get.
            </Empty>
          )
        }
        return (
          <div class="sessions" data-shown={shown}>
            <nav class="pane side list" aria-label="Sessions" data-list>
              <Search
                label="Filter sessions"
                value={q}
                onChange={(text) => go(hrefWith({ q: text || undefined }), "replace")}
              />
              <h2 class="caption">{count(total, "session")}</h2>
              <div class="rows">
                {sessions.map(({ sessionId, title, turns, tokens, updatedAt }) => (
                  <a
                    key={sessionId}
                    class="row"
                    href={hrefWith({ session: sessionId, turn: undefined })}
                    aria-current={sessionId === chosen ? "true" : undefined}
                    data-member
                  >
                    <span class="spread muted small">
                      <code class="clip" title={sessionId}>
                        {sessionId}
                      </code>
                      <Ago time={updatedAt} />
                    </span>
                    <span class="clamp">{title}</span>
                    <span class="muted small">
                      {count(turns, "turn")} · {count(tokens, "token")}
                    </span>
                  </a>
                ))}
                {total > limit && (
                  <button type="button" onClick={() => setLimit(limit + PAGE)}>
                    Show older
                  </button>
                )}
              </div>
            </nav>
            {chosen !== undefined && <Session key={chosen} sessionId={chosen} parameters={parameters} />}
          </div>
        )
      }}
    </Loaded>
  )
}
