// SQL has too many dialects for one grammar, and its declarations all open alike.
import type { Role } from "@solera/core/internal"
import { blockAt } from "../data/entries.ts"
import type { Block, Parser, Use } from "../Syntax.ts"

const INERT = /--.*|\/\*[\s\S]*?\*\/|'(?:[^']|'')*'/g
const DOLLAR_QUOTED = /(\$\w*\$)[\s\S]*?\1/g
const PART = String.raw`(?:"[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\n]+\]|[\p{L}_][\p{L}\d_$]*)`
/** It captures the last part of `schema.name`. */
const NAME = String.raw`(?:${PART}\.){0,3}(${PART})`
const CREATE = new RegExp(
  String.raw`(?<=^|;[ \t]{0,9}|(?:^|;|\bgo)\s{0,80}\n[ \t]{0,9})create\s+(?:[\w=@\x60%]+\s+){0,6}?(table|view|function|proc(?:edure)?|trigger|type|domain|sequence|index|policy|package(?:\s+body)?)\s+(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?(?!on\b)${NAME}`,
  "gimu",
)
const USE = new RegExp(
  String.raw`\b(?:(from|join|into|update|table|references|setof|truncate|view|on(?=\s+\S+\s*(?:\(|for\b|using\b)))|call|exec(?:ute)?|perform|function|procedure)\s+(?:(?:only|table|function|procedure|if(?:\s+not)?\s+exists)\s+)*${NAME}|(?<![\w.])${NAME}\(`,
  "giu",
)
const ROUTINE = /^(?:function|proc|trigger|package)/i

const blank = (text: string): string => text.replace(/[^\n]/g, " ")
const unquoted = (name: string): string => name.replace(/^["`[]|["`\]]$/g, "")

/** A routine that is not quoted has statements of its own, and ends with its last `END`. */
function endOf(statements: string, isRoutine: boolean): number {
  const semicolon = statements.search(/;|^\s*go\s*$/im)
  const begin = isRoutine ? statements.search(/\bbegin\b/i) : -1
  const hasBody =
    begin >= 0 && (semicolon < 0 || begin < semicolon || /\b(?:as|is)\s+\w/i.test(statements.slice(0, semicolon)))
  const end = hasBody ? Array.from(statements.matchAll(/\bend\b/gi)).at(-1)?.index : undefined
  return end ?? (semicolon < 0 ? statements.trimEnd().length - 1 : semicolon)
}

/** Names are compared in lower case, and without their schema. */
export const sql: Parser = (source, cut) => {
  const code = source.text.replace(INERT, blank)
  const outer = code.replace(DOLLAR_QUOTED, (body) => `$${blank(body.slice(1, -1))}$`)
  const created = Array.from(outer.matchAll(CREATE))
  const blocks = created.map(({ 1: kind = "", 2: written = "", index }, at): Block => {
    const [name, isRoutine] = [unquoted(written), ROUTINE.test(kind)]
    const role: Role = isRoutine ? "function" : /^(?:table|view)/i.test(kind) ? "class" : "type"
    const last = source.lineAt(index + endOf(outer.slice(index, created[at + 1]?.index), isRoutine))
    const block = blockAt(source, { line: source.lineAt(index), name, role }, last)
    return { ...block, declaration: { name, role, exported: true, defines: [name.toLowerCase()] } }
  })
  const declaredAt = new Set(created.map(({ 0: head, index }) => index + head.length))
  const uses = Array.from(code.matchAll(USE)).flatMap(
    ({ 0: all, 1: before, 2: after, 3: called, index }): Array<Use> => {
      const end = index + all.length - (called ? 1 : 0)
      const name = unquoted(after ?? called ?? "").toLowerCase()
      return declaredAt.has(end) ? [] : [{ name, line: source.lineAt(end - 1), kind: before ? "use" : "call" }]
    },
  )
  return cut({ blocks, uses })
}
