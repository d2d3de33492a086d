import { win32 } from "node:path"
import { decode, withLineFeeds } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { inside } from "./Containment.ts"
import * as YamlFile from "./YamlFile.ts"

const StepEntry = Schema.Struct({
  id: Schema.NonEmptyString,
  description: YamlFile.text,
  needs: YamlFile.texts,
  produces: YamlFile.texts,
  instructions: YamlFile.text,
})
export type StepEntry = typeof StepEntry.Type

const FlowEntry = Schema.Struct({
  name: Schema.NonEmptyString,
  description: YamlFile.text,
  steps: Schema.Array(StepEntry).pipe(Schema.withDecodingDefaultKey(Effect.succeed([]))),
})

/** A valid flow. Its paths are where the files really lie, so that two spellings of one file are equal. */
export type FlowFile = typeof FlowEntry.Type & { readonly path: string }

export const feeds = (producer: StepEntry, consumer: StepEntry): boolean =>
  consumer.needs.some((path) => producer.produces.includes(path))

const findCycle = (steps: ReadonlyArray<StepEntry>): Array<StepEntry> | undefined => {
  const cleared = new Set<StepEntry>()
  const visit = (step: StepEntry, trail: Array<StepEntry>): Array<StepEntry> | undefined => {
    if (trail.includes(step)) return [...trail.slice(trail.indexOf(step)), step]
    if (cleared.has(step)) return undefined
    const cycle = search(
      steps.filter((next) => feeds(step, next)),
      [...trail, step],
    )
    cleared.add(step)
    return cycle
  }
  const search = (starts: ReadonlyArray<StepEntry>, trail: Array<StepEntry>) =>
    starts.reduce<Array<StepEntry> | undefined>((cycle, step) => cycle ?? visit(step, trail), undefined)
  return search(steps, [])
}

const check = (root: string, { path, value, problem }: YamlFile.YamlFile<typeof FlowEntry.Type>) => {
  const problems: Array<YamlFile.Problem> = []
  const steps = value.steps.map((step, index): StepEntry => {
    if (value.steps.findIndex(({ id }) => id === step.id) < index)
      problems.push(problem(["steps", index, "id"], `duplicate step id "${step.id}"`))
    const resolved = (key: "needs" | "produces") =>
      step[key].map((file, at) => {
        // Windows' rules refuse what is absolute on any system, so a flow means the same everywhere.
        const real = win32.isAbsolute(file) ? undefined : inside(root, file)
        if (!real) problems.push(problem(["steps", index, key, at], `"${file}" is outside the folder`))
        return real ?? file
      })
    return { ...step, needs: resolved("needs"), produces: resolved("produces") }
  })
  const cycle = findCycle(steps)
  if (cycle?.[0] !== undefined)
    problems.push(
      problem(["steps", steps.indexOf(cycle[0])], `steps form a cycle: ${cycle.map(({ id }) => id).join(" -> ")}`),
    )
  return { flow: { ...value, path, steps }, problems }
}

/** What a `flow.yaml` with this text would produce. Nothing, where the text is no flow. */
export const productsIn = async (root: string, text: string): Promise<Array<string>> => {
  const { parse } = await import("./YamlText.ts")
  const flow = Option.liftThrowable(parse)(withLineFeeds(decode(Buffer.from(text)).text)).pipe(
    Option.flatMap((parsed) => Schema.decodeUnknownOption(FlowEntry)("value" in parsed ? parsed.value : undefined)),
    Option.getOrUndefined,
  )
  return flow?.steps.flatMap(({ produces }) => produces.flatMap((file) => inside(root, file) ?? [])) ?? []
}

/** The valid flows of a folder. One that has a mistake is left out, and the mistake is added to `problems`. */
export const readAll = async (root: string, problems: Array<YamlFile.Problem>): Promise<Array<FlowFile>> =>
  (await YamlFile.readAll(root, "flows", "flow.yaml", FlowEntry, problems)).flatMap((manifest) => {
    const checked = check(root, manifest)
    problems.push(...checked.problems)
    return checked.problems.length === 0 ? [checked.flow] : []
  })
