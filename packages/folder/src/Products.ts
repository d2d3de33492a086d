import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import { SoleraError } from "@solera/core"
import { type Snapshot, withRefreshOptions } from "@solera/core/internal"
import { FlowFile, inside, YamlFile } from "@solera/flows/internal"
import * as Effect from "effect/Effect"

// The files that flows produce are the agent's own work, so git's ignore rules do not keep them from it.

export const list = (root: string): Effect.Effect<ReadonlyArray<string>> =>
  Effect.promise(async () =>
    (await FlowFile.readAll(root, [])).flatMap(({ steps }) => steps.flatMap(({ produces }) => produces)),
  )

/** An ignored file such as `.env` is private, whatever a flow says. */
const isDotFile = (path: string): boolean => /(?:^|\/)\.[^/]*$/.test(path)

/** Lets `work` read the products. */
export const admitted = <A, E, R>(root: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.flatMap(list(root), (paths) =>
    work.pipe(withRefreshOptions({ admit: paths.filter((path) => !isDotFile(path)) })),
  )

const isFlowFile = (root: string, path: string): boolean =>
  /^flows\/[^/]+\/flow\.yaml$/i.test(path) ||
  YamlFile.foldersIn(root, "flows").some((folder) => inside(root, `${folder}/flow.yaml`) === path)

/** Refuses a flow by which the agent would grant itself a file that is there, and is kept from it. */
export const checkGrants = Effect.fnUntraced(function* (
  { root, files, skipped }: Snapshot,
  path: string,
  content: string,
): Effect.fn.Return<void, SoleraError> {
  if (!isFlowFile(root, path)) return
  const known = new Set([...files.keys(), ...skipped.map((file) => file.path), ...(yield* list(root))])
  const products = yield* Effect.promise(() => FlowFile.productsIn(root, content))
  const isFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory()
  const hidden = products.find((file) => !known.has(file) && isFile(join(root, file)))
  if (hidden === undefined) return
  return yield* new SoleraError({
    code: "unsafe",
    message: `${hidden} exists and is ignored, so only the user may make it a flow's product.`,
    hint: "Name another product, or show the user the change and ask them to make it.",
  })
})
