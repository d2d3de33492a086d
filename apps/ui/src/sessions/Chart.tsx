import type { Output } from "@solera/server/api"
import type { JSX } from "preact"
import { number, percent } from "../format.ts"

export type Turn = Output<"GET /turns">["turns"][number]

interface Props {
  readonly turns: ReadonlyArray<Turn>
  readonly chosen: Turn | undefined
  readonly hrefTo: (turn: Turn) => string
}

const MOST_BARS = 60

const resending = ({ tokens, tokensSaved }: Turn): number => tokens + tokensSaved

/** Tokens sent on each turn, against what sending the omitted and patched items in full would have cost. */
export function Chart({ turns, chosen, hrefTo }: Props): JSX.Element {
  const sent = turns.reduce((sum, { tokens }) => sum + tokens, 0)
  const whole = turns.reduce((sum, turn) => sum + resending(turn), 0)
  const first = Math.max(0, turns.length - MOST_BARS)
  const drawn = turns.slice(first)
  const tallest = Math.max(1, ...drawn.map(resending))
  return (
    <figure class="chart">
      <figcaption class="totals">
        <span>
          <strong>{number(sent)}</strong>
          <span class="keyed">
            <span class="dot sent" /> tokens sent
          </span>
        </span>
        <span>
          <strong>{number(whole)}</strong>
          <span class="keyed">
            <span class="dot resent" /> if resent
          </span>
        </span>
        <span>
          <strong class="green toned">{percent(whole === 0 ? 0 : 1 - sent / whole)}</strong> saved
        </span>
      </figcaption>
      <div class="bars" data-top={number(tallest)}>
        {drawn.map((turn, at) => (
          <a
            key={turn.cursor}
            href={hrefTo(turn)}
            tabIndex={-1}
            title={`Turn ${first + at + 1}: ${number(turn.tokens)} tokens sent, ${number(resending(turn))} if resent`}
            aria-current={turn === chosen ? "true" : undefined}
          >
            <span class="resent" style={{ height: `${(resending(turn) / tallest) * 100}%` }} />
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
