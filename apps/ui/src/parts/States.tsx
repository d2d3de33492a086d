import type { UseQueryResult } from "@tanstack/preact-query"
import { CircleAlert, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-preact"
import type { ComponentChildren, JSX } from "preact"
import { ApiError, isUnanswered } from "../api.ts"
import type { Tone } from "./Marks.tsx"

interface EmptyProps {
  readonly Icon: LucideIcon
  readonly title: string
  readonly children: ComponentChildren
  /** What to do about it. */
  readonly action?: ComponentChildren
}

export function Empty(props: EmptyProps): JSX.Element {
  return (
    <div class="state">
      <props.Icon />
      <h2>{props.title}</h2>
      <p>{props.children}</p>
      {props.action}
    </div>
  )
}

export function Loading({ children = "Loading…" }: { children?: ComponentChildren }): JSX.Element {
  return (
    <div class="state loading" role="status">
      <LoaderCircle class="spinner" />
      <p>{children}</p>
    </div>
  )
}

/** Solera's messages set commands in backticks. */
export function Worded({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}</>
}

/** The next step after an error. */
function Hint({ error }: { error: Error }): JSX.Element {
  return <Worded text={error instanceof ApiError ? error.hint : "Try again, or reload the page."} />
}

export function Failed({ error, retry }: { error: Error; retry: () => void }): JSX.Element {
  return (
    <div class="state red" role="alert">
      <CircleAlert />
      <h2>{error.message}</h2>
      <p>
        <Hint error={error} />
      </p>
      <button type="button" onClick={() => retry()}>
        Try again
      </button>
    </div>
  )
}

export function Notice({ tone = "amber", children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "red" ? "alert" : undefined}>
      <TriangleAlert />
      <div>{children}</div>
    </div>
  )
}

/** An error beside the thing that it concerns. */
export function Trouble({ error }: { error: Error | null }): JSX.Element | null {
  // Whether the server is still away is for the banner to say.
  if (isUnanswered(error)) return <Notice tone="red">No answer came. It is safe to try again.</Notice>
  return (
    error && (
      <Notice tone="red">
        <strong>{error.message}</strong> <Hint error={error} />
      </Notice>
    )
  )
}

interface Props<A> {
  readonly query: UseQueryResult<A>
  readonly waiting?: ComponentChildren
  readonly children: (data: A) => ComponentChildren
}

/** While the server is away the last answer stays, under a banner. */
export const hasFailed = ({ data, error }: UseQueryResult<unknown>): boolean =>
  error !== null && !(isUnanswered(error) && data !== undefined)

/** An answer, or the wait for it, or its failure. */
export function Loaded<A>({ query, waiting, children }: Props<A>): ComponentChildren {
  const { data, error, refetch } = query
  if (error !== null && hasFailed(query)) return <Failed error={error} retry={refetch} />
  return data === undefined ? <Loading>{waiting}</Loading> : children(data)
}

export function Warnings({ warnings = [] }: { warnings: ReadonlyArray<string> | undefined }): JSX.Element {
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning}>
          <Worded text={warning} />
        </Notice>
      ))}
    </>
  )
}

export const INDEXING = "Reading the repository. The first time, a large one takes a while to index."
