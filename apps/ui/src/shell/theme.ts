import { useEffect, useState } from "preact/hooks"
import { storedValue } from "../storedValue.ts"

export type Theme = "light" | "dark"

const choice = storedValue("theme")
const system = matchMedia("(prefers-color-scheme: dark)")

const systemTheme = (): Theme => (system.matches ? "dark" : "light")

const apply = (): Theme => {
  const chosen = choice.get()
  const theme = chosen === "light" || chosen === "dark" ? chosen : systemTheme()
  document.documentElement.dataset.theme = theme
  return theme
}

/** The theme, and a way to swap it. Swapping back to the system's own follows the system again. */
export const useTheme = (): readonly [Theme, () => void] => {
  const [theme, setTheme] = useState(apply)
  useEffect(() => {
    const update = () => setTheme(apply())
    system.addEventListener("change", update)
    return () => system.removeEventListener("change", update)
  }, [])
  const swap = () => {
    const other = theme === "dark" ? "light" : "dark"
    choice.set(other === systemTheme() ? undefined : other)
    setTheme(apply())
  }
  return [theme, swap]
}
