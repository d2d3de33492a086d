import { membersOf } from "./focus.ts"

export const SHORTCUTS: ReadonlyArray<readonly [keys: ReadonlyArray<string>, does: string]> = [
  [["1", "2", "…"], "Go to a view"],
  [["/"], "Search, or type a task"],
  [["Tab"], "Go to the next list or control"],
  [["↑", "↓", "Home", "End"], "Move within a list"],
  [["Enter"], "Open what has the focus"],
  [["Ctrl", "Enter"], "Run the task, or save the note"],
  [["Esc"], "Leave a text field"],
  [["T"], "Swap the theme"],
  [["?"], "Show these keys"],
]

export const isSubmit = (event: KeyboardEvent): boolean => event.key === "Enter" && (event.ctrlKey || event.metaKey)

const MOVES = new Map<string, (at: number, last: number) => number>([
  ["ArrowDown", (at) => at + 1],
  ["ArrowUp", (at) => at - 1],
  ["Home", () => 0],
  ["End", (_, last) => last],
])

const moveWithin = (list: Element, from: Element, key: string): void => {
  const members = membersOf(list).filter((member) => member.checkVisibility())
  const at = members.findIndex((member) => member.contains(from))
  members[MOVES.get(key)?.(at, members.length - 1) ?? at]?.focus()
}

/** Handles a key press anywhere on the page. A `data-list` holds `data-member`s, and `/` goes to `data-search`. */
export const onKey = (event: KeyboardEvent, actions: ReadonlyMap<string, () => void>): void => {
  const { key, target, ctrlKey, metaKey, altKey } = event
  if (ctrlKey || metaKey || altKey || event.defaultPrevented || !(target instanceof HTMLElement)) return
  if (target.closest("dialog")) return
  const list = target.closest("[data-list]")
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])")
  const moves = isTyping ? key.startsWith("Arrow") && target.matches("[data-member]") : true
  if (list !== null && moves && MOVES.has(key)) moveWithin(list, target, key)
  else if (isTyping && key === "Escape") target.blur()
  else if (isTyping) return
  else if (key === "/") document.querySelector<HTMLElement>("[data-search]")?.focus()
  else if (actions.has(key.toLowerCase())) actions.get(key.toLowerCase())?.()
  else return
  event.preventDefault()
}
