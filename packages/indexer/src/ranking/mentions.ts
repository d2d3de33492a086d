import { fileOf } from "../basics/paths.ts"
import { moduleOf } from "../basics/purpose.ts"
import type { Corpus, File } from "./corpus.ts"
import type { Place } from "./task.ts"

/** A file that a task names. `certainty` falls when the wording fits several files, or comes late among many. */
export interface Mention extends Place {
  readonly file: File
  readonly certainty: number
}

const filesNamed = (corpus: Corpus, module: string): ReadonlyArray<File> => corpus.byName().get(fileOf(module)) ?? []

function sharedEnd(one: string, other: string): number {
  const [ours, theirs] = [one.split("/").reverse(), other.split("/").reverse()]
  const differs = ours.findIndex((part, at) => part !== theirs[at])
  return differs < 0 ? ours.length : differs
}

/** The files whose paths end most like this one. A bare name must match in full, extension and all. */
function closest(corpus: Corpus, path: string): ReadonlyArray<File> {
  const module = moduleOf(path)
  const likeness = (file: File) => {
    const shared = sharedEnd(module, moduleOf(file.path))
    const isWhole = shared === module.split("/").length || shared === moduleOf(file.path).split("/").length
    const hasSameName = fileOf(file.path) === fileOf(path)
    return shared > 1 || (isWhole && hasSameName) ? shared + (hasSameName ? 0.5 : 0) : 0
  }
  const named = filesNamed(corpus, module)
  const best = named.reduce((most, file) => Math.max(most, likeness(file)), 0)
  return best > 0 ? named.filter((file) => likeness(file) === best) : []
}

function resolve(corpus: Corpus, path: string): ReadonlyArray<File> {
  const exact = corpus.byPath.get(path)
  if (exact) return [exact]
  if (!/[./]/.test(path)) return filesNamed(corpus, path).filter((file) => !file.path.includes("/"))
  const files = closest(corpus, path)
  if (files.length > 0 || path.includes("/")) return files
  // A dotted name, such as `shop.cart.Cart`, starts with its module.
  for (const parts = path.split("."); parts.length > 1; parts.pop()) {
    const modules = closest(corpus, parts.join("/"))
    if (modules.length > 0) return modules
  }
  return []
}

export function mentionsIn(corpus: Corpus, places: ReadonlyArray<Place>): Array<Mention> {
  const order = new Map<string, number>()
  return places.flatMap((place) => {
    const files = resolve(corpus, place.path)
    const first = files[0]?.path
    if (first === undefined) return []
    const before = order.get(first) ?? order.size
    order.set(first, before)
    return files.map((file) => ({ ...place, file, certainty: 1 / files.length / Math.sqrt(1 + before / 2) }))
  })
}
