import { storedValue } from "./storedValue.ts"

interface RecentValues {
  readonly get: (key: string) => string | undefined
  readonly set: (key: string, value: string) => void
}

/** Stored values by key. Past this many characters the oldest go, so that they never crowd out a draft. */
export const recentValues = (name: string, room: number): RecentValues => {
  const order = storedValue(name)
  const entry = (key: string) => storedValue(`${name}.${key}`)
  return {
    get: (key) => entry(key).get(),
    set: (key, value) => {
      entry(key).set(value)
      let used = value.length
      const older = (order.get()?.split(" ") ?? []).filter((other) => {
        if (other === key) return false
        used += entry(other).get()?.length ?? 0
        if (used > room) entry(other).set(undefined)
        return used <= room
      })
      order.set([key, ...older].join(" "))
    },
  }
}

/** A key for a text. The browser's own digest is asynchronous, and missing over plain HTTP to another machine. */
export const hashOf = (text: string): string => {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return (hash >>> 0).toString(36) + text.length.toString(36)
}
