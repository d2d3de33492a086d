import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser"
import { Source } from "../Source.ts"
import type { Block, Declaration, Parser } from "../Syntax.ts"
import { grammar } from "../tree-sitter/grammars/python.ts"
import { treeSitter } from "../tree-sitter/index.ts"

const valueAt = (node: Node | undefined, ...path: Array<string>): Node | undefined =>
  node && findNodeAtLocation(node, path)

/**
 * Items are the file's own lines, so that they can be edited. Jupyter writes each line of a cell on a line of its own,
 * and Python is parsed from a text that has only those, each in its place.
 */
export async function notebook(): Promise<Parser> {
  const python = await treeSitter(grammar)
  return (source, cut) => {
    const root = parseTree(source.text)
    const language =
      valueAt(root, "metadata", "kernelspec", "language") ?? valueAt(root, "metadata", "language_info", "name")
    const isPython = /^python/i.test(language?.value ?? "python")
    const code = new Array<string>(source.lineCount).fill("")
    const others: Array<Block> = []
    const add = (node: Node, declaration: Declaration): void => {
      const [first, last] = [source.lineAt(node.offset), source.lineAt(node.offset + node.length - 1)]
      others.push({ lead: first, first, last, declaration })
    }
    for (const cell of valueAt(root, "cells")?.children ?? []) {
      const [written, outputs] = [valueAt(cell, "source"), valueAt(cell, "outputs")]
      if (outputs?.children?.length) add(outputs, { name: "(output)", role: "window", defines: [] })
      if (written === undefined) continue
      const lines = (written.children ?? [written]).map(({ value, offset }) => ({
        text: String(value).trimEnd(),
        line: source.lineAt(offset),
      }))
      const isLaidOut = lines.every(({ text, line }, at) => !text.includes("\n") && line !== lines[at - 1]?.line)
      const isCode = valueAt(cell, "cell_type")?.value === "code"
      if (isCode && isPython && isLaidOut && !/^%%(?!time|capture)/.test(lines[0]?.text ?? ""))
        for (const { text, line } of lines) code[line - 1] = text.replace(/^(\s*)[%!].*/, "$1pass")
      else {
        const heading = isCode ? undefined : /^#+ +(.+)/m.exec(lines.map(({ text }) => text).join("\n"))?.[1]
        add(written, { name: heading ?? "(cell)", role: "section", defines: [] })
      }
    }
    const shadow = new Source(`${code.join("\n")}\n`)
    /** Offsets count in the file, where only the lines are the same. */
    const moved = (offset: number, isEnd: boolean) =>
      source.offsetOf(shadow.lineAt(offset) + Number(isEnd)) - Number(isEnd)
    return python(shadow, (syntax) =>
      cut({
        ...syntax,
        blocks: [...syntax.blocks.map((it) => ({ ...it, lead: it.first })), ...others].sort(
          (a, b) => a.first - b.first,
        ),
        inner: (syntax.inner ?? []).map((it) => ({ ...it, from: moved(it.from, false), to: moved(it.to - 1, true) })),
      }),
    )
  }
}
