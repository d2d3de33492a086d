// Compares what two versions of a file declare. It reads signatures as text, so it holds for any language.
import type { DeclarationChange } from "../session/Record.ts"
import type { Declaration, Symbols } from "../worktree/Symbols.ts"

export interface Version {
  readonly lines: ReadonlyArray<string>
  readonly symbols: Symbols
}

export type Arity = NonNullable<DeclarationChange["arity"]>

const MOST_LINES = 60
const ANNOTATION = /^\s*(?:@[\w.]+(?:\(.*\))?|#?\[.*\])\s*$/
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\/.*|\/\*[\s\S]*?\*\/|(?<=\s)# .*/g
/** What may stand between a name and its parameters: type parameters, or the binding of a function to the name. */
const TO_PARAMETERS =
  /^\s*[?!]?(?<binding>(?::[^=\n]*)?[=:]\s*(?:async\s*)?(?:function\b[\s*]*\w*)?)?\s*(?:<[^\n]*?>|\[[^\n]*?\])?\s*\(/

const wordPattern = (name: string): RegExp => new RegExp(`(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`)

/** Strings become empty and comments go, so that neither has a bracket or a comma. */
const bare = (text: string): string => text.replace(STRING_OR_COMMENT, (found) => (/^["'`]/.test(found) ? '""' : ""))

/** The members of the list that follows an opening bracket, and the text after its end. */
function listAt(text: string): { members: ReadonlyArray<string>; rest: string } | undefined {
  const members: Array<string> = []
  let [depth, angles, start] = [0, 0, 0]
  for (const { 0: sign, index } of text.matchAll(/[()[\]{},]|(?<=\w)<(?=\S)|(?<![=-])>/g)) {
    if (sign === "<" || sign === ">") angles = Math.max(0, angles + (sign === "<" ? 1 : -1))
    else if (sign !== ",") depth += "([{".includes(sign) ? 1 : -1
    if (depth >= 0 && (sign !== "," || depth + angles > 0)) continue
    members.push(text.slice(start, index).trim())
    start = index + 1
    if (depth < 0) return { members: members.filter(Boolean), rest: text.slice(start) }
  }
  return undefined
}

/** The text of `lines` from the first one that has the name, split at the name. */
function around(name: string, lines: ReadonlyArray<string>): readonly [string, string] | undefined {
  const pattern = wordPattern(name)
  const first = lines.findIndex((line) => !ANNOTATION.test(line) && pattern.test(bare(line)))
  const text = first < 0 ? "" : bare(lines.slice(first, first + MOST_LINES).join("\n"))
  const at = text.search(pattern)
  return at < 0 ? undefined : [text.slice(0, at), text.slice(at + name.length)]
}

function arityOf(parameters: ReadonlyArray<string>): Arity {
  const given = parameters.filter((one) => !/^(?:&?(?:mut )?self|cls|this)\b|^[*/]$/.test(one))
  const isRest = (one: string): boolean => /^\*|^params |^vararg |^[^({]*\.\.\./.test(one)
  const isOptional = (one: string): boolean => isRest(one) || /^\w+\?|[^=!<>]=(?![=>])/.test(one)
  return [given.filter((one) => !isOptional(one)).length, given.some(isRest) ? null : given.length]
}

/** Without what a formatter may change. Undefined for what cannot be called. */
export function signatureOf(
  { name, lines, role }: Declaration,
  text: ReadonlyArray<string>,
): { readonly text: string; readonly arity?: Arity } | undefined {
  const [head, tail] = around(name, text.slice(lines[0] - 1, Math.min(lines[1], lines[0] + MOST_LINES))) ?? []
  if (tail === undefined) return undefined
  const opening = TO_PARAMETERS.exec(tail)
  const list = opening && listAt(tail.slice(opening[0].length))
  const isPython = /\bdef\b/.test(head ?? "") && /^\s*(?:->.*)?:(?!\s*[A-Z])/.test(list?.rest ?? "")
  const [result = ""] = (list?.rest ?? tail).split(isPython ? ":" : /\{|=>|\s=\s|;|\n/, 1)
  const compact = (...parts: ReadonlyArray<unknown>): string => parts.join("").replace(/\s+|[,;](?=\s*[}\]])/g, "")
  if (!list) return role === "function" || /\bdef\b/.test(head ?? "") ? { text: compact(head, result) } : undefined
  if (opening.groups?.binding && !/^\s*(?::[^\n]*)?(?:=>|\{)/.test(list.rest)) return undefined
  return { text: compact(head, opening[0], list.members, ")", result), arity: arityOf(list.members) }
}

/** The number of arguments of the call of `name` on the first of these lines, and how many lines it takes. */
export function callAt(name: string, lines: ReadonlyArray<string>): { count: number; length: number } | undefined {
  const [, tail = ""] = wordPattern(name).test(lines[0] ?? "") ? (around(name, lines) ?? []) : []
  const opening = /^(?:<[^\n(]*>)?\(/.exec(tail)?.[0]
  const list = opening === undefined ? undefined : listAt(tail.slice(opening.length))
  return (
    list && { count: list.members.length, length: tail.slice(0, tail.length - list.rest.length).split("\n").length }
  )
}

export const accepts = ([least, most]: Arity, count: number): boolean => least <= count && count <= (most ?? Infinity)

/** By symbol, which overloads share. */
const named = ({ declarations }: Symbols): ReadonlyMap<string, ReadonlyArray<Declaration>> =>
  Map.groupBy(
    declarations.filter(({ name, symbol, role }) => name !== "" && symbol !== undefined && role !== "test"),
    ({ symbol }) => symbol ?? "",
  )

/** Whether half the lines of the one are in the other, their names aside. */
function isRenamed(gone: Declaration, before: Version, added: Declaration, after: Version): boolean {
  const linesOf = ({ lines }: Declaration, version: Version): ReadonlyArray<string> =>
    version.lines
      .slice(lines[0] - 1, lines[1])
      .filter((line) => /\w/.test(line))
      .map((line) => line.replace(/[\w$]+/g, (word) => (word === added.name ? gone.name : word)).trim())
  const [old, now] = [linesOf(gone, before), new Set(linesOf(added, after))]
  return old.filter((line) => now.has(line)).length >= old.length / 2
}

export function changesBetween(path: string, before: Version, after: Version): ReadonlyArray<DeclarationChange> {
  const [old, now] = [named(before.symbols), named(after.symbols)]
  const only = (these: typeof old, others: typeof old): ReadonlyArray<Declaration> =>
    [...these].flatMap(([symbol, [first]]) => (first && !others.has(symbol) ? first : []))
  // A file that is broken for the moment loses declarations whose lines are still there.
  const kept = new Set(after.lines.map((line) => line.trim()))
  const isGone = ({ name, lines }: Declaration): boolean =>
    !kept.has(
      before.lines
        .slice(lines[0] - 1, lines[1])
        .find((line) => wordPattern(name).test(line))
        ?.trim() ?? "",
    )
  const [removed, added] = [only(old, now).filter(isGone), only(now, old)]

  const removals = removed
    .filter(({ owner }) => !removed.some(({ symbol }) => symbol === owner))
    .map((gone): DeclarationChange => {
      const [successor, ...others] = added.filter(
        (one) => one.owner === gone.owner && isRenamed(gone, before, one, after),
      )
      const renamed = others.length === 0 && successor?.symbol && { successor: { symbol: successor.symbol } }
      return { path, symbol: gone.symbol ?? "", name: gone.name, is: "removed", ...renamed }
    })
  const signatures = [...old].flatMap(([symbol, declarations]): ReadonlyArray<DeclarationChange> => {
    const were = declarations.flatMap((one) => signatureOf(one, before.lines) ?? [])
    const are = now.get(symbol)?.flatMap((one) => signatureOf(one, after.lines) ?? [])
    if (are === undefined || were.every(({ text }) => are.some((one) => one.text === text))) return []
    const arity = were.length === 1 ? were[0]?.arity : undefined
    return [{ path, symbol, name: declarations[0]?.name ?? "", is: "signature", arity }]
  })
  return [...removals, ...signatures]
}
