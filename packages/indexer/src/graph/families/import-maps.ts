// `exports`, `imports` and tsconfig's `paths` match their keys by one rule. Libraries for them need the conditions and
// the installed packages of a real build, which an index does not have.
import * as Predicate from "effect/Predicate"

export type ImportMap = Readonly<Record<string, unknown>>

/** Every path that an entry gives, under any condition. */
export const leavesOf = (entry: unknown): Array<string> =>
  typeof entry === "string" ? [entry] : Predicate.isObjectKeyword(entry) ? Object.values(entry).flatMap(leavesOf) : []

/** The paths under the key that fits best. A key may have one `*`, and the longest text before it wins. */
export function targetsIn(map: ImportMap, specifier: string): Array<string> {
  if (Object.hasOwn(map, specifier)) return leavesOf(map[specifier])
  let [targets, longest]: [Array<string>, number] = [[], -1]
  for (const [key, entry] of Object.entries(map)) {
    const star = key.indexOf("*")
    const end = specifier.length - (key.length - star - 1)
    if (star <= longest || end < star) continue
    if (!specifier.startsWith(key.slice(0, star)) || !specifier.endsWith(key.slice(star + 1))) continue
    targets = leavesOf(entry).map((leaf) => leaf.replaceAll("*", () => specifier.slice(star, end)))
    longest = star
  }
  return targets
}

/** An `exports` or `imports` field. One without subpaths is the package's main entry. */
export const mapOf = (field: unknown): ImportMap =>
  Predicate.isObject(field) && Object.keys(field).some((key) => /^[.#]/.test(key)) ? field : { ".": field }
