import type { Source } from "../Source.ts"
import type { Use } from "../Syntax.ts"

export interface Scan {
  /** Offsets of comments, strings, imports and declared names, each from its start to its end. */
  readonly skipped: Array<readonly [number, number]>
  /** Names that the file imports or declares, and the types that it names. */
  readonly known: ReadonlySet<string>
  /** Parameters that hide a known name, each with the offsets of its function. */
  readonly hidden: ReadonlyArray<{ readonly name: string; readonly from: number; readonly to: number }>
  readonly bareCalls: boolean
}

const NAME = String.raw`[A-Za-z_\u00c0-\ud7ff][\w\u00c0-\ud7ff]*`
const JOINT = /\??\.|::|\??->|\\/
const CHAIN = new RegExp(String.raw`((?<!\.)\.|->)?(\$?\b${NAME}(?:(?:${JOINT.source})${NAME})*)`, "g")
const CALL = /!?(?:(?:::)?<[\w\s,.:<>?]{0,80}>)? ?\(/y
/** A word that opens a statement and is not assigned to: a command, where calls need no parentheses. */
const COMMAND = /(?<=(?:^|[|;&!]|\$\(|\b(?:if|then|do|else))[ \t]{0,80})\w+(?![\w:[-]| ?[-+|]*=)/my
const SELF: ReadonlySet<string> = new Set(["this", "$this", "self", "Self", "cls", "static"])
const KEYWORDS: ReadonlySet<string> = new Set(
  `if elif else for foreach while switch when match case catch except return yield await throw raise assert in is not and
  or with func fn fun function def sizeof typeof using lock let var pub super this self Self import const init
  constructor None True False NULL end then fi do done esac unless rescue begin local echo export`.split(/\s+/),
)
const MOST_SEGMENTS = 6

/** How a chain of names is spelled in `Span.uses`, or undefined where it is a local's business. */
function spell(chain: string, continued: boolean, called: boolean, { known, bareCalls }: Scan): string | undefined {
  const names = chain.split(JOINT)
  const [head = "", last = head] = [names[0], names.at(-1)]
  const isMemberCall = called || bareCalls
  if (continued) return isMemberCall ? `.${last}` : undefined
  if (names.length === 1 && KEYWORDS.has(head)) return undefined
  if (SELF.has(head) && names.length === 2) return isMemberCall ? `this.${last}` : undefined
  const isGlobal = known.has(head) || /^[A-Z].|^\w+::/.test(chain)
  if (isGlobal && !SELF.has(head)) return names.slice(0, MOST_SEGMENTS).join(".")
  if (names.length > 1) return isMemberCall ? `.${last}` : undefined
  return called && head[0] !== "$" ? head : undefined
}

/**
 * Reads names off the text between the ranges that the tree rules out. One scan serves every language, and costs far
 * less than fetching each identifier's node from WebAssembly.
 */
export function usesOf(source: Source, scan: Scan): Array<Use> {
  const uses: Array<Use> = []
  const skipped = scan.skipped.sort(([a], [b]) => a - b)
  let next = 0
  CHAIN.lastIndex = 0
  for (let match = CHAIN.exec(source.text); match; match = CHAIN.exec(source.text)) {
    const end = CHAIN.lastIndex
    while ((skipped[next]?.[1] ?? end) < end) next++
    const range = skipped[next]
    if (range && range[0] < end) {
      CHAIN.lastIndex = range[1]
      continue
    }
    CALL.lastIndex = end
    COMMAND.lastIndex = match.index
    const { index, 1: joint, 2: chain = "" } = match
    const isDecorator = source.text[index - 1] === "@" && chain.includes(".")
    const called = CALL.test(source.text) || isDecorator || (scan.bareCalls && COMMAND.test(source.text))
    const head = joint === undefined && scan.hidden.length > 0 ? chain.split(".")[0] : undefined
    const isLocal =
      head !== undefined && scan.hidden.some((it) => it.name === head && it.from <= index && index < it.to)
    if (isLocal && head === chain) continue
    const name = spell(chain, joint !== undefined || isLocal, called, scan)
    if (name !== undefined) uses.push({ name, line: source.lineAt(match.index), isCall: called })
  }
  return uses
}
