import type { Source } from "../Source.ts"
import type { Use } from "../Syntax.ts"
import type { Grammar } from "./Grammar.ts"

export interface Scan {
  /** Offsets of comments, strings, imports and declared names, each from its start to its end. */
  readonly skipped: Array<readonly [number, number]>
  /** Names that the file imports or declares, and the types that it names. */
  readonly known: ReadonlySet<string>
  readonly isKeyword: (word: string) => boolean
  /** Parameters that hide a known name, each with the offsets of its function. */
  readonly hidden: ReadonlyArray<{ readonly name: string; readonly from: number; readonly to: number }>
}

const JOINT = /\??\.|::|\??->|\\/

/** Names with the joints between them, and the joint before them, which may end the line above. */
function chainOf(inner: string): RegExp {
  const name = String.raw`[A-Za-z_\u00c0-\ud7ff][\w\u00c0-\ud7ff${inner}]*`
  return new RegExp(
    String.raw`((?<!\.)\.(?:(?<=[\w)\]}]\.)\n[ \t]*)?|->)?(\$?\b${name}(?:(?:${JOINT.source})${name})*)`,
    "g",
  )
}
const CHAINS = { plain: chainOf(""), hyphened: chainOf("-") }
const CALL = /[!?]?(?:(?:::)?<[\w\s,.:<>?]{0,80}>)? ?\(/y
/** A word that opens a statement and is not assigned to: a command, where calls need no parentheses. */
const COMMAND = /(?<=(?:^|[|;&!]|\$\(|\b(?:if|then|do|else))[ \t]{0,80})\w+(?![\w:[-]| ?[-+|]*=)/my
const SELF: ReadonlySet<string> = new Set(["this", "$this", "self", "Self", "cls", "static"])
export const KEYWORDS: ReadonlySet<string> = new Set(
  `if elif else for foreach while switch when match case catch except return yield await throw raise assert in is not and
  or with func fn fun function def sizeof typeof using lock let var pub super this self Self import const init
  constructor None True False NULL end then fi do done esac unless rescue begin local echo export`.split(/\s+/),
)
const MOST_SEGMENTS = 6
/** What stands after or before a name where it is declared. A wrong yes costs an edge, and a wrong no some bytes. */
const DECLARED_AFTER = /(?:, ?\w+){0,5} {0,20}(?::?=(?!=)|->|=>|in\b)|(?<!case \w+):(?!:)| +[A-Za-z]/y
const DECLARED_BEFORE =
  /(?<=(?:\w|[^\s|][>\]]) )(?<!\b(?:return|case|range|in|if|else|go|defer|yield|await|not|and|or) )/y
const BUILT_IN =
  /^(?:nil|null|true|false|break|continue|it|_|string|bool|byte|error|any|void|char|u?int\d*|float\d*|double)$/

/** How a chain of names is spelled in `Span.uses`, or undefined where it is a local's business. */
function spell(
  chain: string,
  names: ReadonlyArray<string>,
  continued: boolean,
  called: boolean,
  grammar: Grammar,
  { known, isKeyword }: Scan,
): string | undefined {
  const [head = "", last = head] = [names[0], names.at(-1)]
  const isMemberCall = called || grammar.bareCalls
  if (continued) return isMemberCall ? `.${last}` : undefined
  // One language's keyword is another's function, such as `end` or `match`.
  if (names.length === 1 && KEYWORDS.has(head) && (!called || grammar.bareCalls || isKeyword(head))) return undefined
  if (SELF.has(head) && names.length === 2) return isMemberCall ? `this.${last}` : undefined
  const isGlobal = known.has(head) || /^[A-Z].|^\w+::/.test(chain) || (grammar.hasOnlyPaths && names.length > 1)
  if (isGlobal && !SELF.has(head)) return names.slice(0, MOST_SEGMENTS).join(".")
  if (names.length > 1) return isMemberCall ? `.${last}` : undefined
  return called && head[0] !== "$" ? head : undefined
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(text)
}

/**
 * Reads names off the text between the ranges that the tree rules out. One scan serves every language, and costs far
 * less than fetching each identifier's node from WebAssembly.
 */
export function usesOf(source: Source, grammar: Grammar, scan: Scan): Array<Use> {
  const text = grammar.respell?.(source.text) ?? source.text
  const uses: Array<Use> = []
  /** The lines of each unknown name, or null once the file is seen to declare it. */
  const foreign = new Map<string, Array<number> | null>()
  const skipped = scan.skipped.sort(([a], [b]) => a - b)
  const chains = grammar.hasOnlyPaths ? CHAINS.hyphened : CHAINS.plain
  let next = 0
  chains.lastIndex = 0
  for (let match = chains.exec(text); match; match = chains.exec(text)) {
    const end = chains.lastIndex
    while ((skipped[next]?.[1] ?? end) < end) next++
    const range = skipped[next]
    if (range && range[0] < end) {
      chains.lastIndex = range[1]
      continue
    }
    const { index, 1: joint, 2: chain = "" } = match
    const isDecorator = text[index - 1] === "@" && chain.includes(".")
    const isCommand = grammar.bareCalls === true && !grammar.command && matchesAt(COMMAND, text, index)
    const called = matchesAt(CALL, text, end) || isDecorator || isCommand
    const names = chain.split(JOINT)
    const head = names[0] ?? ""
    const isLocal = !joint && scan.hidden.some((it) => it.name === head && it.from <= index && index < it.to)
    if (isLocal && head === chain) continue
    const line = source.lineAt(end - 1)
    const name = spell(chain, names, joint !== undefined || isLocal, called, grammar, scan)
    if (name !== undefined) uses.push({ name, line, kind: called ? "call" : "use" })
    if (name !== undefined && (name[0] !== "." || (joint && names.length === 1))) continue
    for (let at = joint ? 0 : 1; at < names.length - (name ? 1 : 0); at++)
      uses.push({ name: `${at === 1 && !joint && SELF.has(head) ? "this" : ""}.${names[at]}`, line, kind: "read" })
    if (joint || !grammar.sharesNames || foreign.get(head) === null) continue
    const isDeclared =
      head === chain && (matchesAt(DECLARED_AFTER, text, end) || matchesAt(DECLARED_BEFORE, text, index))
    if (isDeclared || KEYWORDS.has(head) || BUILT_IN.test(head)) foreign.set(head, null)
    else if (!foreign.get(head)?.push(line)) foreign.set(head, [line])
  }
  for (const [name, lines] of foreign) for (const line of lines ?? []) uses.push({ name, line, kind: "read" })
  return uses
}
