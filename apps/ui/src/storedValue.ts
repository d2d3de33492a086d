import { useLayoutEffect, useState } from "preact/hooks"

/** A value that the browser keeps for this origin. Where storage is forbidden or full, it lasts as long as the page. */
export interface StoredValue {
  readonly get: () => string | undefined
  readonly set: (value: string | undefined) => void
}

const PREFIX = "solera."
const unstored = new Map<string, string | undefined>()

/** `sessionStorage` is for what belongs to one tab. */
export const storedValue = (name: string, area: "localStorage" | "sessionStorage" = "localStorage"): StoredValue => {
  const key = PREFIX + name
  return {
    get: () => {
      try {
        return unstored.has(key) ? unstored.get(key) : (window[area].getItem(key) ?? undefined)
      } catch {
        return undefined
      }
    },
    set: (value) => {
      try {
        if (value === undefined) window[area].removeItem(key)
        else window[area].setItem(key, value)
        unstored.delete(key)
      } catch {
        unstored.set(key, value)
      }
      // The browser tells only the other tabs.
      dispatchEvent(new StorageEvent("storage", { key }))
    },
  }
}

/** The names in local storage that start so, each without that start. */
export const storedNames = (start: string): Array<string> => {
  const keys = new Set(unstored.keys())
  try {
    for (const key of Object.keys(localStorage)) keys.add(key)
  } catch {
    // Then all of them are unstored.
  }
  return [...keys].flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length + start.length) : []))
}

/** Renders again whenever any tab sets a value whose name starts so. */
export const useStored = (start: string): void => {
  const [, render] = useState({})
  useLayoutEffect(() => {
    const listener = ({ key }: StorageEvent) => (key?.startsWith(PREFIX + start) ?? true) && render({})
    addEventListener("storage", listener)
    return () => removeEventListener("storage", listener)
  }, [start])
}
