import { Eye, SearchX, Shrink } from "lucide-preact"
import { Fragment, type JSX } from "preact"
import { useApi } from "../api.ts"
import { number } from "../format.ts"
import { Ago, Back, Badge, Key } from "../parts/Marks.tsx"
import { Empty, hasFailed, Loaded } from "../parts/States.tsx"
import { go, hrefWith, type Parameters } from "../route.ts"
import { Chart, type Turn } from "./Chart.tsx"
import { Observed } from "./Observed.tsx"
import { Reply } from "./Reply.tsx"

const UNTITLED: Partial<Record<Turn["purpose"], string>> = {
  compaction: "The context was compacted",
  prompt: "A hook told what had changed",
}

const titleOf = ({ title, purpose }: Turn): string => title || (UNTITLED[purpose] ?? purpose)

/** Says so when a turn does not follow the one before it. */
const originOf = (turns: ReadonlyArray<Turn>, at: number): string | undefined => {
  const parent = turns[at]?.parent
  if (at === 0 || parent === turns[at - 1]?.cursor) return undefined
  if (parent === null) return "from nothing held"
  const from = turns.findIndex(({ cursor }) => cursor === parent)
  return from < 0 ? undefined : `from turn ${from + 1}`
}

function Entry({ turn, origin }: { turn: Turn; origin: string | undefined }): JSX.Element {
  const { purpose, sent, omitted, invalidated, tokens, worktree, createdAt } = turn
  return (
    <>
      <span class="spread wrapping muted small">
        <span>
          <strong>{purpose}</strong> {[origin, worktree && `in ${worktree}`].filter(Boolean).join(" ")} ·{" "}
          <Ago time={createdAt} />
        </span>
        {tokens > 0 && <span class="figure">{number(tokens)} tokens</span>}
      </span>
      <span class="clamp">{titleOf(turn)}</span>
      <span class="cluster muted small">
        {sent > 0 && <Key tone="green">{sent} sent</Key>}
        {omitted > 0 && <Key tone="grey">{omitted} omitted</Key>}
        {invalidated > 0 && <Key tone="red">{invalidated} invalidated</Key>}
      </span>
    </>
  )
}

function TurnPane({ turn, place, tab }: { turn: Turn; place: number; tab: string | undefined }): JSX.Element {
  const isCompaction = turn.purpose === "compaction"
  const query = useApi("GET /reply", isCompaction ? undefined : { cursor: turn.cursor })
  if (isCompaction) {
    return (
      <Empty Icon={Shrink} title={titleOf(turn)}>
        A hook reported it, for this conversation or for one that may be the same. What was sent before this point is
        sent in full when it is next needed.
      </Empty>
    )
  }
  return (
    <div class="sheet stack">
      <header class="stack tight">
        <span class="cluster muted">
          Turn {place} <Badge>{turn.purpose}</Badge> <code>{turn.cursor}</code>
        </span>
        <h1 class="clamp">{titleOf(turn)}</h1>
      </header>
      <Loaded query={query}>{(reply) => <Reply reply={reply} tab={tab} worktree={turn.worktree} />}</Loaded>
    </div>
  )
}

export function Session({ sessionId, parameters }: { sessionId: string; parameters: Parameters }): JSX.Element {
  const query = useApi("GET /turns", { sessionId }, { live: "often" })
  const turns = (hasFailed(query) ? undefined : query.data?.turns) ?? []
  const observed = Map.groupBy(query.data?.observed ?? [], ({ after }) => after)
  const latest = turns.findLast(({ purpose }) => purpose !== "compaction") ?? turns.at(-1)
  const chosen = parameters.turn === undefined ? latest : turns.find(({ cursor }) => cursor === parameters.turn)
  const hrefTo = ({ cursor }: Turn) => hrefWith({ session: sessionId, turn: cursor })
  const hold = () => chosen && parameters.turn === undefined && go(hrefTo(chosen), "replace")
  return (
    <>
      <section class="pane session" aria-label="Session">
        <Back href={hrefWith({ session: undefined, turn: undefined })}>Sessions</Back>
        <Loaded query={query}>
          {() => (
            <>
              <h2 class="caption prose">
                Session <code>{sessionId}</code>
              </h2>
              <Chart turns={turns} chosen={chosen} hrefTo={hrefTo} />
              <h2 class="caption spread">
                Timeline
                <span class="live cluster">
                  {parameters.turn !== undefined && (
                    <a href={hrefWith({ session: sessionId, turn: undefined })}>Follow the latest</a>
                  )}
                  {query.isSuccess ? <Key tone="green">live</Key> : <Key tone="red">not updating</Key>}
                </span>
              </h2>
              <nav class="rows timeline" aria-label="Turns" data-list>
                {turns
                  .map((turn, at) => (
                    <Fragment key={turn.cursor}>
                      <Observed accesses={observed.get(turn.cursor)} />
                      <a
                        class="row"
                        href={hrefTo(turn)}
                        aria-current={turn === chosen ? "true" : undefined}
                        data-member
                      >
                        <span class="place figure">{at + 1}</span>
                        <Entry turn={turn} origin={originOf(turns, at)} />
                      </a>
                    </Fragment>
                  ))
                  .reverse()}
                <Observed accesses={observed.get(null)} />
              </nav>
            </>
          )}
        </Loaded>
      </section>
      {/* A turn that is being read must not give way to a newer one. */}
      <section
        key={chosen?.cursor}
        class="pane turn"
        aria-label="Turn"
        onFocusIn={hold}
        onScroll={hold}
        onPointerMove={hold}
        onPointerDown={hold}
      >
        <Back href={hrefWith({ session: sessionId, turn: undefined })}>Timeline</Back>
        {chosen && <TurnPane turn={chosen} place={turns.indexOf(chosen) + 1} tab={parameters.tab} />}
        {query.isSuccess && turns.length === 0 && (
          <Empty Icon={Eye} title="Nothing was sent in this session">
            So far, hooks have only seen what the agent read and edited by itself.
          </Empty>
        )}
        {!chosen && query.isSuccess && turns.length > 0 && (
          <Empty Icon={SearchX} title="This session has no such turn">
            Old turns are removed after some days. Choose one from the timeline.
          </Empty>
        )}
      </section>
    </>
  )
}
