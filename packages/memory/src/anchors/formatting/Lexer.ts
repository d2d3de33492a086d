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
/** From the start of a template, or the end of one of its expressions, to the next expression or its end. */
const TEMPLATE_TEXT = /[`}](?:[^`\\$]|\\[\s\S]?|\$(?!\{))*(?:`|\$\{|$)/y
const BEFORE_REGEX = /^(?:[-(,=:[!&|?{;+*%>~]|!=|&&|\|\||return|typeof|case|yield|await|)$/
/** Only the signs that mean something else when a space parts them. */
const SIGN = /!=|\+\+|--|&&|\|\||\*\*|\/\/|[\s\S]/

const wordsOf = (comment: string): ReadonlyArray<string> =>
  comment.replace(/^(?:\/\/+|#+|\/\*+)|\*\/$|^[ \t]*\*(?!\/)/gm, "").match(/\S+/g) ?? []

/** The last token is empty, and has the comments at the end. */
export function lex(text: string, { comment, literal, regexes, templates }: Dialect): ReadonlyArray<Token> {
  const next = new RegExp(
    String.raw`(?<space>\s+|\\\n[ \t]*)|(?<comment>${comment.source})|(?<literal>${literal.source})|(?<word>[\w$\u0080-\uffff]+)|${SIGN.source}`,
    "y",
  )
  const tokens: Array<Token> = []
  const braces: Array<string> = []
  let [gap, comments]: [string, Array<string>] = ["", []]
  for (let match = next.exec(text); match !== null; match = next.exec(text)) {
    const { space, comment, literal, word } = match.groups ?? {}
    if (space !== undefined) gap += space.startsWith("\\") ? " " : space
    else if (comment !== undefined) for (const one of wordsOf(comment)) comments.push(one)
    else {
      const [sign, before] = [match[0], tokens.at(-1)?.text ?? ""]
      const inTemplate = templates && (sign === "`" || (sign === "}" && braces.pop() === "${"))
      const pattern = inTemplate
        ? TEMPLATE_TEXT
        : regexes && sign === "/" && BEFORE_REGEX.test(before)
          ? REGEX
          : undefined
      if (pattern) pattern.lastIndex = match.index
      const special = pattern?.exec(text)?.[0]
      if (special) next.lastIndex = match.index + special.length
      if (sign === "{" || special?.endsWith("${")) braces.push(special ? "${" : sign)
      const kind = (special ?? literal) ? "literal" : word ? "word" : "sign"
      tokens.push({ kind, text: special ?? sign, gap, comments })
      ;[gap, comments] = ["", []]
    }
  }
  return [...tokens, { kind: "sign", text: "", gap: `${gap}\n`, comments }]
}
