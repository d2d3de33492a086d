// Two rules for the whole page, kept here so that no view can forget them: a list is one stop for the Tab key, and
// the focus never falls back to the top of the page.

export const membersOf = (list: Element): Array<HTMLElement> => [...list.querySelectorAll<HTMLElement>("[data-member]")]

const lastFocused = new WeakMap<Element, Element>()

/** The stop is the member that last had the focus, else the chosen one, else the first. A search box stays a stop. */
const makeOneStop = (list: Element): void => {
  const members = membersOf(list).filter((member) => !member.matches("[data-search]"))
  const isOpen = (member: Element) =>
    !member.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *")
  const stop =
    members.find((member) => member === lastFocused.get(list) && isOpen(member)) ??
    members.find((member) => member.hasAttribute("aria-current") && isOpen(member)) ??
    members[0]
  for (const member of members)
    if (member.tabIndex !== (member === stop ? 0 : -1)) member.tabIndex = member === stop ? 0 : -1
}

/** What has the focus and all around it, the innermost first. */
let trail: Array<HTMLElement> = []

/** Where the focused element has gone or is hidden, the nearest one around it takes over, so Tab goes on from there. */
const recover = (): void => {
  const [focused] = trail
  const isElsewhere = document.activeElement !== document.body && document.activeElement !== focused
  if (focused === undefined || isElsewhere || focused.checkVisibility()) return
  const heir = trail.find((element) => element.checkVisibility())
  if (heir === undefined) return
  if (heir.tabIndex < 0) {
    heir.tabIndex = -1
    heir.dataset.fallback = ""
  }
  heir.focus({ preventScroll: true })
}

export const manageFocus = (): void => {
  addEventListener("focusin", ({ target }) => {
    trail = []
    for (let at = target instanceof HTMLElement ? target : null; at !== null; at = at.parentElement) trail.push(at)
    const [member] = trail
    const list = member?.matches("[data-member]:not([data-search])") && member.closest("[data-list]")
    if (!member || !list) return
    lastFocused.set(list, member)
    makeOneStop(list)
  })
  new MutationObserver(() => {
    for (const list of document.querySelectorAll("[data-list]")) makeOneStop(list)
    recover()
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-current", "open", "data-shown"] })
}
