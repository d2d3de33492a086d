import { Source } from "../Source.ts"
import type { Block, Parser } from "../Syntax.ts"
import { syntaxOf } from "./index.ts"

const SECTION = /^[ \t]*<(script|style)\b((?:"[^"]*"|'[^']*'|[^>"']){0,1000})>/gm
const TAG = /<([A-Z][\w.]*)|\b([A-Za-z_$][\w$]*)\(/g

/** Vue and Svelte: script blocks are parsed where they stand, and the markup and each style block are items. */
export const component: Parser = (source, cut) => {
  const { text } = source
  const others: Array<Block> = []
  const markup: Array<readonly [number, number]> = []
  let script = ""
  let isJsx = false
  let at = 0

  const add = (name: string, from: number, to: number): void => {
    const part = text.slice(from, to)
    if (part.trim() === "") return
    const first = source.lineAt(to - part.trimStart().length)
    const last = source.lineAt(from + part.trimEnd().length - 1)
    others.push({ lead: first, first, last, declaration: { name, role: "section", defines: [] } })
    if (name === "template") markup.push([from, to])
  }

  for (const { 0: tag, 1: kind, 2: attributes = "", index } of text.matchAll(SECTION)) {
    if (index < at) continue
    const closing = text.indexOf(`</${kind}>`, index)
    const end = closing < 0 ? text.length : closing
    add("template", at, index)
    at = Math.min(end + `</${kind}>`.length, text.length)
    if (kind === "style") add("style", index, at)
    else {
      script +=
        text.slice(script.length, index + tag.length).replace(/[^\n]/g, " ") + text.slice(index + tag.length, end)
      isJsx ||= /lang=["']?[jt]sx/.test(attributes)
    }
  }
  add("template", at, text.length)

  const syntax = syntaxOf(new Source(script), isJsx ? "TSX" : "TS")
  const inMarkup = markup.flatMap(([from, to]) =>
    Array.from(text.slice(from, to).matchAll(TAG), ({ 1: tag, 2: called = "", index }) => ({
      line: source.lineAt(from + index),
      name: tag ?? called,
      isCall: tag === undefined,
    })),
  )
  const blocks = [...syntax.blocks, ...others].sort((a, b) => a.first - b.first)
  return cut({ ...syntax, blocks, uses: [...(syntax.uses ?? []), ...inMarkup] })
}
