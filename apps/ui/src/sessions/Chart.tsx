import type { Output } from "@solera/server/api"
import type { JSX } from "preact"
import { count, number } from "../format.ts"

export type Turn = Output<"GET /turns">["turns"][number]

interface Props {
  readonly turns: ReadonlyArray<Turn>
  readonly chosen: Turn | undefined
  readonly hrefTo: (turn: Turn) => string
}

const MOST_BARS = 60

/** The tokens that each turn sent. */
export function Chart({ turns, chosen, hrefTo }: Props): JSX.Element {
  const total = (field: "tokens" | "sent" | "omitted") => number(turns.reduce((sum, turn) => sum + turn[field], 0))
  const first = Math.max(0, turns.length - MOST_BARS)
  const drawn = turns.slice(first)
  const tallest = Math.max(1, ...drawn.map(({ tokens }) => tokens))
  return (
    <figure class="chart">
      <figcaption class="totals">
        <span>
          <strong>{total("tokens")}</strong> tokens sent
        </span>
        <span>
          <strong>{total("sent")}</strong> items sent
        </span>
        <span title="The agent held them, and they were still true">
          <strong>{total("omitted")}</strong> omitted
        </span>
      </figcaption>
      <div class="bars" data-top={number(tallest)}>
        {drawn.map((turn, at) => (
          <a
            key={turn.cursor}
            href={hrefTo(turn)}
            tabIndex={-1}
            title={`Turn ${first + at + 1}: ${count(turn.tokens, "token")} sent`}
            aria-current={turn === chosen ? "true" : undefined}
          >
            <span class="sent" style={{ height: `${(turn.tokens / tallest) * 100}%` }} />
          </a>
        ))}
      </div>
      <div class="spread muted small">
        <span>turn {first + 1}</span>
        {drawn.length > 1 && <span>turn {turns.length}</span>}
      </div>
    </figure>
  )
}
