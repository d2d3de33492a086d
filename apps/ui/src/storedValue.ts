/** A value that the browser keeps for this origin. Where storage is forbidden or full, it lasts as long as the page. */
export interface StoredValue {
  readonly get: () => string | undefined
  readonly set: (value: string | undefined) => void
}

const unstored = new Map<string, string | undefined>()

export const storedValue = (name: string): StoredValue => {
  const key = `solera.${name}`
  return {
    get: () => {
      try {
        return unstored.has(key) ? unstored.get(key) : (localStorage.getItem(key) ?? undefined)
      } catch {
        return undefined
      }
    },
    set: (value) => {
      try {
        if (value === undefined) localStorage.removeItem(key)
        else localStorage.setItem(key, value)
        unstored.delete(key)
      } catch {
        unstored.set(key, value)
      }
    },
  }
}
