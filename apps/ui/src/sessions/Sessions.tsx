import "./sessions.css"
import { History } from "lucide-preact"
import type { JSX } from "preact"
import { useState } from "preact/hooks"
import { useApi } from "../api.ts"
import { count, number } from "../format.ts"
import { Ago } from "../parts/Marks.tsx"
import { Empty, Loaded } from "../parts/States.tsx"
import { hrefOf } from "../route.ts"
import type { ViewProps } from "../shell/View.ts"
import { Session } from "./Session.tsx"

const PAGE = 50

/** Until a session or a turn is chosen, the view follows the latest. */
export function Sessions({ parameters }: ViewProps): JSX.Element {
  const [limit, setLimit] = useState(PAGE)
  const query = useApi("GET /sessions", { limit }, { live: "often", steady: true })
  const shown = parameters.turn !== undefined ? "turn" : parameters.session !== undefined ? "session" : "list"
  return (
    <Loaded query={query}>
      {({ sessions, total }) => {
        const chosen = parameters.session ?? sessions[0]?.sessionId
        if (chosen === undefined) {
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
              <h2 class="caption">{count(total, "session")}</h2>
              <div class="rows">
                {sessions.map(({ sessionId, title, turns, tokens, updatedAt }) => (
                  <a
                    key={sessionId}
                    class="row"
                    href={hrefOf("sessions", { session: sessionId })}
                    aria-current={sessionId === chosen ? "true" : undefined}
                    data-member
                  >
                    <span class="clamp">{title || sessionId}</span>
                    <span class="spread muted small">
                      <span class="clip">
                        {count(turns, "turn")} · {number(tokens)} tokens
                      </span>
                      <Ago time={updatedAt} />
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
            <Session key={chosen} sessionId={chosen} parameters={parameters} />
          </div>
        )
      }}
    </Loaded>
  )
}
