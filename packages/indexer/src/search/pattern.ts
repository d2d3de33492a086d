const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: "a-zA-Z0-9",
    alpha: "a-zA-Z",
    ascii: "\\x00-\\x7f",
    blank: " \\t",
    cntrl: "\\x00-\\x1f\\x7f",
    digit: "0-9",
    graph: "!-~",
    lower: "a-z",
    print: " -~",
    punct: "!-/:-@\\[-`{-~",
    space: "\\s",
    upper: "A-Z",
    word: "\\w",
    xdigit: "0-9a-fA-F",
  }),
)

const ESCAPES: Readonly<Record<string, string>> = {
  "\\A": "^",
  "\\z": "$",
  "(?P<": "(?<",
}

const LEADING_FLAGS = /^\(\?([ims]+)\)/
/** Escapes and whole classes are taken as one, so that nothing inside them is mistaken for syntax. */
const PIECE = /\\.|\(\?P<|\[(?:\\.|\[:[a-z]+:\]|[^\]\\])*\]/gs

const translated = (piece: string): string =>
  piece.startsWith("[")
    ? piece.replace(/(?<!^)\[:([a-z]+):\]/g, (whole, name: string) => POSIX_CLASSES.get(name) ?? whole)
    : (ESCAPES[piece] ?? piece)

/** For a text, a function that gives the offset of the first match from a given one on, or -1. */
export type Pattern = (text: string) => (from: number) => number

/** Offsets stay as they are: `İ` alone has a longer lower case, and `Σ` alone has two. */
const inLowerCase = (text: string): string => text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ")

/** Not a regular expression, since those have a limit on their length. */
export function plainText(pattern: string, caseSensitive: boolean): Pattern {
  const wanted = caseSensitive ? pattern : inLowerCase(pattern)
  return (text) => {
    const searched = caseSensitive ? text : inLowerCase(text)
    return (from) => searched.indexOf(wanted, from)
  }
}

/** Models write patterns for ripgrep, some of which JavaScript would accept and read as something else. It may throw. */
export function expression(pattern: string, caseSensitive: boolean): Pattern {
  const flags = new Set(`gm${caseSensitive ? "" : "i"}${LEADING_FLAGS.exec(pattern)?.[1] ?? ""}`)
  if (/\\p\{/i.test(pattern)) flags.add("u")
  const compiled = new RegExp(pattern.replace(LEADING_FLAGS, "").replace(PIECE, translated), [...flags].join(""))
  return (text) => (from) => {
    compiled.lastIndex = from
    return compiled.exec(text)?.index ?? -1
  }
}
