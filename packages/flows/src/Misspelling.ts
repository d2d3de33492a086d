import * as Predicate from "effect/Predicate"

export interface Misspelling {
  readonly keys: ReadonlyArray<PropertyKey>
  readonly meant: string
}

/** Equal but for case and one letter added, lost or changed, or two swapped. */
export const isSlip = (written: string, meant: string): boolean => {
  let [a, b] = [written.toLowerCase(), meant]
  while (a !== "" && a[0] === b[0]) [a, b] = [a.slice(1), b.slice(1)]
  while (a !== "" && a.at(-1) === b.at(-1)) [a, b] = [a.slice(0, -1), b.slice(0, -1)]
  return (a.length <= 1 && b.length <= 1) || (a.length === 2 && b === `${a[1]}${a[0]}`)
}

/**
 * The keys that a schema dropped although they look like one that it filled with a default. Other unknown keys are the
 * user's own, or another program's.
 */
export const misspellings = (written: unknown, decoded: unknown): Array<Misspelling> => {
  if (!Predicate.isObjectOrArray(written) || !Predicate.isObjectOrArray(decoded)) return []
  const known = new Map(Object.entries(decoded))
  return Object.entries(written).flatMap(([key, value]): Array<Misspelling> => {
    if (known.has(key))
      return misspellings(value, known.get(key)).map(({ keys, meant }) => ({ keys: [key, ...keys], meant }))
    const meant = [...known.keys()].find((name) => !Object.hasOwn(written, name) && isSlip(key, name))
    return meant === undefined ? [] : [{ keys: [key], meant }]
  })
}
