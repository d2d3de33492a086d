import type { Dialect } from "./Dialect.ts"

export interface Token {
  readonly kind: "word" | "literal" | "sign"
  readonly text: string
  /** The white space before it, comments aside. */
  readonly gap: string
  /** The words of the comments before it. */
  readonly comments: ReadonlyArray<string>
}

const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y
const BEFORE_REGEX = /^(?:[-(,=:[!&|?{;+*%>~]|&&|\|\||return|typeof|case|yield|await|)$/
/** Only the signs that mean something else when a space parts them. */
const SIGN = /\+\+|--|&&|\|\||\*\*|\/\/|[\s\S]/

const wordsOf = (comment: string): ReadonlyArray<string> =>
  comment.replace(/^(?:\/\/+|#+|\/\*+)|\*\/$|^[ \t]*\*(?!\/)/gm, "").match(/\S+/g) ?? []

/** The last token is empty, and has the comments at the end. */
export function lex(text: string, { comment, literal, regexes }: Dialect): ReadonlyArray<Token> {
  const next = new RegExp(
    String.raw`(?<space>\s+|\\\n[ \t]*)|(?<comment>${comment.source})|(?<literal>${literal.source})|(?<word>[\w$\u0080-\uffff]+)|${SIGN.source}`,
    "y",
  )
  const tokens: Array<Token> = []
  let [gap, comments]: [string, Array<string>] = ["", []]
  for (let match = next.exec(text); match !== null; match = next.exec(text)) {
    const { space, comment, literal, word } = match.groups ?? {}
    if (space !== undefined) gap += space.startsWith("\\") ? " " : space
    else if (comment !== undefined) for (const one of wordsOf(comment)) comments.push(one)
    else {
      REGEX.lastIndex = match.index
      const regex = regexes && BEFORE_REGEX.test(tokens.at(-1)?.text ?? "") ? REGEX.exec(text)?.[0] : undefined
      if (regex) next.lastIndex = REGEX.lastIndex
      const kind = (regex ?? literal) ? "literal" : word ? "word" : "sign"
      tokens.push({ kind, text: regex ?? match[0], gap, comments })
      ;[gap, comments] = ["", []]
    }
  }
  return [...tokens, { kind: "sign", text: "", gap: `${gap}\n`, comments }]
}
