import { type ParseError, parse, printParseErrorCode } from "jsonc-parser"

/** JSON with comments and trailing commas. An empty text is an empty object. */
export function parseJsonc(text: string): { readonly value: unknown } | { readonly fault: string } {
  const errors: Array<ParseError> = []
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
    const [first] = errors
    if (!first) return { value: value === undefined ? {} : value }
    const words = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&")
    return { fault: `${words.toLowerCase()} on line ${text.slice(0, first.offset).split("\n").length}` }
  } catch {
    return { fault: "it is nested too deeply" }
  }
}
