import * as Effect from "effect/Effect"
import * as FileOrder from "./FileOrder.ts"
import * as FlowFile from "./FlowFile.ts"
import { oddities } from "./Oddities.ts"
import type { Problem } from "./YamlFile.ts"

export type { Problem }

export interface Step {
  readonly id: string
  /** The first that holds: a need is missing; a product is missing; a need is newer than a product; otherwise. */
  readonly status: "blocked" | "ready" | "stale" | "done"
  readonly description: string
  readonly needs: ReadonlyArray<string>
  readonly produces: ReadonlyArray<string>
  /** The files behind the status: missing needs, missing products, or needs that are newer. */
  readonly because: ReadonlyArray<string>
  /** For a done step, the stale steps that it depends on at any distance. One of another flow reads `FLOW/ID`. */
  readonly staleUpstream: ReadonlyArray<string>
  /** What looks like a mistake behind the status, such as a product that is a folder. */
  readonly warnings?: ReadonlyArray<string>
  /** Only on a step that can be acted on: one that is ready or stale. */
  readonly instructions?: string
}

export interface Flow {
  readonly name: string
  readonly description: string
  /** Its `flow.yaml`, from the folder's root. */
  readonly path: string
  readonly steps: ReadonlyArray<Step>
}

export interface Board {
  readonly flows: ReadonlyArray<Flow>
  /** A flow that has a problem, other than a misspelt key, is not among `flows`. */
  readonly problems: ReadonlyArray<Problem>
}

export const isActionable = ({ status }: Pick<Step, "status">): boolean => status === "ready" || status === "stale"

const judge = (
  { needs, produces }: FlowFile.StepEntry,
  order: FileOrder.FileOrder,
): Pick<Step, "status" | "because"> => {
  const lacking = needs.filter((path) => !order.exists(path))
  if (lacking.length > 0) return { status: "blocked", because: lacking }
  const unmade = produces.filter((path) => !order.exists(path))
  if (unmade.length > 0) return { status: "ready", because: unmade }
  const newer = needs.filter((need) => produces.some((product) => order.isNewer(need, product)))
  return { status: newer.length > 0 ? "stale" : "done", because: newer }
}

const build = (root: string, files: ReadonlyArray<FlowFile.FlowFile>, order: FileOrder.FileOrder): Array<Flow> => {
  const all = files.flatMap((flow) => flow.steps.map((entry) => ({ flow, entry, ...judge(entry, order) })))
  const staleAbove = (start: (typeof all)[number]) => {
    const reached = new Set([start])
    for (const { entry } of reached) for (const other of all) if (FlowFile.feeds(other.entry, entry)) reached.add(other)
    return all
      .filter((step) => reached.has(step) && step.status === "stale")
      .map(({ flow, entry }) => (flow === start.flow ? entry.id : `${flow.name}/${entry.id}`))
  }
  return files.map((flow) => ({
    ...flow,
    steps: all
      .filter((step) => step.flow === flow)
      .map((step) => {
        const { id, instructions, ...entry } = step.entry
        const { status, because } = step
        const staleUpstream = status === "done" ? staleAbove(step) : []
        const warnings = oddities(root, entry, status === "stale" ? [] : because)
        const extras = { ...(warnings.length > 0 && { warnings }), ...(isActionable(step) && { instructions }) }
        return { id, status, ...entry, because, staleUpstream, ...extras }
      }),
  }))
}

/** Reads each `flows/NAME/flow.yaml` under `root` and judges its steps by their files. It writes nothing. */
export const read = (root: string): Effect.Effect<Board> =>
  Effect.promise(async () => {
    const problems: Array<Problem> = []
    const files = await FlowFile.readAll(root, problems)
    const paths = new Set(files.flatMap(({ steps }) => steps.flatMap((step) => [...step.needs, ...step.produces])))
    return { flows: build(root, files, await FileOrder.read(root, paths)), problems }
  })

const reason = ({ status, because, staleUpstream }: Step): string => {
  if (status === "done") return staleUpstream.length === 0 ? "" : ` (stale upstream: ${staleUpstream.join(", ")})`
  return status === "ready" ? "" : ` (${status === "stale" ? "changed since" : "waits for"}: ${because.join(", ")})`
}

const renderStep = (step: Step): Array<string> => {
  const files = (key: "needs" | "produces") => (step[key].length > 0 ? [`${key}: ${step[key].join(", ")}`] : [])
  const instructions = step.instructions ? step.instructions.trim().split("\n") : []
  const details = isActionable(step) ? [...files("needs"), ...files("produces"), ...instructions] : []
  return [
    `  ${step.status.padEnd(7)}  ${step.id}${step.description && `: ${step.description.trim()}`}${reason(step)}`,
    ...[...(step.warnings ?? []), ...details].map((line) => `${" ".repeat(11)}${line}`.trimEnd()),
  ]
}

/** One flow as text, for a person or a model. */
export const render = ({ name, description, steps }: Flow): string => {
  const done = steps.filter(({ status }) => status === "done").length
  const title = `${name} (${done} of ${steps.length} done)${description && `: ${description.trim()}`}`
  return [title, ...steps.flatMap(renderStep)].join("\n")
}
