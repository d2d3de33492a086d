import { ts } from "ts-morph"
import type { Source } from "../Source.ts"

/** Top-level statements, with the parse that they come from. */
export interface Unit {
  readonly file: ts.SourceFile
  readonly statements: ReadonlyArray<ts.Statement>
  /** Where `file` begins in the whole text. */
  readonly offset: number
  /** The line in the whole text of an offset in `file`. */
  readonly lineAt: (offset: number) => number
}

const DECLARATION_AT_MARGIN =
  /^(?:export|import|(?:async |abstract )?(?:function|class)|const|let|var|interface|type|enum|describe|it|test)\b/
const COMMENT = /^(?:\/\/|\/\*| \*|@)/

function parse(source: Source, kind: ts.ScriptKind, from: number, to: number): Unit {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone }
  const file = ts.createSourceFile("file", source.text.slice(from, to), options, false, kind)
  return { file, statements: file.statements, offset: from, lineAt: (offset) => source.lineAt(from + offset) }
}

function errorOffsets(file: ts.SourceFile): Array<number> {
  const errors: ReadonlyArray<ts.Diagnostic> =
    "parseDiagnostics" in file && Array.isArray(file.parseDiagnostics) ? file.parseDiagnostics : []
  return errors.map(({ start }) => start ?? 0)
}

/** Where declarations begin at the left margin inside a statement, each with the comment above it. */
function swallowed(source: Source, first: number, last: number): Array<number> {
  const offsets: Array<number> = []
  for (let line = first + 1; line <= last; line++) {
    if (!DECLARATION_AT_MARGIN.test(source.line(line))) continue
    let lead = line
    while (lead > first && COMMENT.test(source.line(lead - 1))) lead--
    if (lead > first) offsets.push(source.offsetOf(lead))
  }
  return offsets
}

/** One unit, unless the file is half edited: an unclosed bracket swallows what follows, which is parsed again alone. */
export function unitsOf(source: Source, kind: ts.ScriptKind): Array<Unit> {
  const whole = parse(source, kind, 0, source.text.length)
  const errors = errorOffsets(whole.file)
  if (errors.length === 0) return [whole]
  const endOfCode = whole.statements.at(-1)?.end ?? 0
  let next = 0
  errors.sort((a, b) => a - b)
  return whole.statements.flatMap((statement) => {
    while ((errors[next] ?? endOfCode) < statement.pos && next < errors.length) next++
    const error = errors[next]
    const broken = error !== undefined && Math.min(error, endOfCode) <= statement.end
    const first = whole.lineAt(statement.getStart(whole.file))
    const cuts = broken ? swallowed(source, first, whole.lineAt(statement.end - 1)) : []
    if (cuts.length === 0) return [{ ...whole, statements: [statement] }]
    return [statement.pos, ...cuts].map((from, at) => parse(source, kind, from, cuts[at] ?? statement.end))
  })
}
