import { pascalCase } from "../../basics/terms.ts"
import { Source } from "../Source.ts"
import type { Block, Parser, Syntax, Use } from "../Syntax.ts"
import { syntaxOf } from "./index.ts"

const SECTION = /^[ \t]*<(script|style)\b((?:"[^"]*"|'[^']*'|[^>"']){0,1000})>/gm
const FRONT_MATTER = /^(\s*---[ \t]*\n)(.*?\n)?---[ \t]*$/msy
/** A component's tag, or code: in braces, in a Vue directive, or after Svelte's `use:` and the like. */
const MARKUP =
  /<!--.*?-->|<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)|\{((?:[^{}]|\{[^{}]*\}){1,2000})\}|(?<=\s)(?:[@:#]|v-)[\w:.[\]-]*=(?:"([^"]*)"|'([^']*)')|\s(?:use|transition|in|out|animate):(\w+)/dgs
const NAME = /'[^'\n]*'|"[^"\n]*"|(\.)?(<)?([A-Za-z_$][\w$]*)(\.[\w$]+)?(\s*\()?/g

/** How the markup spells each name that it can see. Vue's options are members of the default export. */
function namesIn({ blocks, inner = [], imports = [] }: Syntax): Map<string, string> {
  const options = inner.flatMap(({ declaration: { name, isProperty, role } }) =>
    isProperty && role === "function" ? name : [],
  )
  const own = [
    ...blocks.flatMap(({ declaration }) => declaration?.defines ?? declaration?.name ?? []),
    ...imports.flatMap(({ names }) => names.map(({ local }) => local)),
  ]
  const hasOptions = own.includes("default")
  return new Map([
    ...own.map((name) => [name, name] as const),
    ...(hasOptions ? options : []).map((name) => [name, `default.${name}`] as const),
  ])
}

function usesIn(source: Source, [from, to]: readonly [number, number], names: ReadonlyMap<string, string>): Array<Use> {
  return Array.from(source.text.slice(from, to).matchAll(MARKUP)).flatMap((match): Array<Use> => {
    if (match[1]) return [{ line: source.lineAt(from + match.index), name: pascalCase(match[1]), kind: "call" }]
    const group = match.findLastIndex((it) => it !== undefined)
    const start = from + (match.indices?.[group]?.[0] ?? 0)
    return Array.from(group > 0 ? (match[group]?.matchAll(NAME) ?? []) : []).flatMap((found): Array<Use> => {
      const { 1: dot, 2: tag, 3: head, 4: member = "", 5: called, index } = found
      const [line, known] = [source.lineAt(start + index), dot ? undefined : names.get(head ?? "")]
      if (known) return [{ line, name: known + member, kind: called || tag ? "call" : "use" }]
      return head && called ? [{ line, name: member || (dot ?? "") + head, kind: "call" }] : []
    })
  })
}

/** Vue, Svelte and Astro: scripts are parsed where they stand, and the markup and each style block are items. */
export const component: Parser = (source, cut) => {
  const { text } = source
  const others: Array<Block> = []
  const markup: Array<readonly [number, number]> = []
  let script = ""
  let isJsx = false

  const add = (name: string, from: number, to: number): void => {
    const part = text.slice(from, to)
    if (part.trim() === "") return
    const first = source.lineAt(to - part.trimStart().length)
    const last = source.lineAt(from + part.trimEnd().length - 1)
    others.push({ lead: first, first, last, declaration: { name, role: "section", defines: [] } })
    if (name === "template") markup.push([from, to])
  }
  const addScript = (from: number, to: number): void => {
    script += text.slice(script.length, from).replace(/[^\n]/g, " ") + text.slice(from, to)
  }

  FRONT_MATTER.lastIndex = 0
  const [fenced = "", fence = "", code = ""] = FRONT_MATTER.exec(text) ?? []
  addScript(fence.length, fence.length + code.length)
  let at = fenced.length
  for (const { 0: tag, 1: kind, 2: attributes = "", index } of text.matchAll(SECTION)) {
    if (index < at || attributes.endsWith("/")) continue
    const closing = text.indexOf(`</${kind}>`, index)
    const end = closing < 0 ? text.length : closing
    add("template", at, index)
    at = Math.min(end + `</${kind}>`.length, text.length)
    if (kind === "style") add("style", index, at)
    else {
      addScript(index + tag.length, end)
      isJsx ||= /lang=["']?[jt]sx/.test(attributes)
    }
  }
  add("template", at, text.length)

  const syntax = syntaxOf(new Source(script), isJsx ? "TSX" : "TS")
  const names = namesIn(syntax)
  const uses = [...(syntax.uses ?? []), ...markup.flatMap((range) => usesIn(source, range, names))]
  const blocks = [...syntax.blocks, ...others].sort((a, b) => a.first - b.first)
  return cut({ ...syntax, blocks, uses: uses.sort((a, b) => a.line - b.line) })
}
