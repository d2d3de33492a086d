// TypeScript's own checker, on a few files and what they import. It sees no installed package.
import { runInNewContext } from "node:vm"
import { getLibFiles } from "@ts-morph/common"
import * as Effect from "effect/Effect"
import { ts } from "ts-morph"
import { memo } from "../../basics/memo.ts"
import type { Codebase } from "../Codebase.ts"
import type { Sources } from "./sources.ts"

/** A name on a line. */
export interface Place {
  readonly path: string
  readonly line: number
  readonly name: string
}

/** Where the names at a place are declared, in the repository, and whether as no function. Undefined when the checker cannot tell. */
export type Answer = ReadonlyArray<Omit<Place, "name"> & { readonly isData: boolean }> | undefined

const ENDINGS: Readonly<Record<string, string>> = { typescript: ".ts", tsx: ".tsx", javascript: ".jsx" }
const STANDARD_LIBRARY = /lib\.(?:es5|dom(?:\.\w+)?|decorators.*|es20\d\d\.(?!full|intl).+)\.d\.ts$/
/** Characters in one program. Imports past it are left unresolved, the farthest first. */
const MOST_TEXT = 2_500_000
/** The checker cannot be asked to stop within one name, so it is stopped from outside, by the clock. */
const MOST_MILLISECONDS = 30_000

/** Setting up is most of the cost, so a program that was made is always asked this much. */
const LEAST_ANSWERS = 30

const OPTIONS: ts.CompilerOptions = {
  ...{ allowJs: true, noLib: true, noEmit: true, strict: true, types: [], esModuleInterop: true },
  ...{ target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, jsx: ts.JsxEmit.Preserve },
}

function namesAt(file: ts.SourceFile, { line, name }: Place): Array<ts.Node> {
  const starts = file.getLineStarts()
  const [from, to] = [starts[line - 1] ?? 0, starts[line] ?? file.end]
  const found: Array<ts.Node> = []
  const visit = (node: ts.Node): void => {
    if (node.end <= from || node.pos >= to) return
    const own = ts.isPropertyAccessExpression(node)
      ? node.name
      : ts.isBindingElement(node)
        ? (node.propertyName ?? node.name)
        : undefined
    if (own && ts.isMemberName(own) && own.text === name && from < own.end && own.end <= to) found.push(own)
    node.forEachChild(visit)
  }
  visit(file)
  return found
}

export function checkerOf(codebase: Codebase, { sourceOf }: Sources) {
  const libraries = new Map(
    getLibFiles().flatMap(({ fileName, text }) => (STANDARD_LIBRARY.test(fileName) ? [[fileName, text]] : [])),
  )
  const parsed = new Map<string, ts.SourceFile>()

  /**
   * By the name that the compiler is given, which always has an ending that it knows. Each file gets what it imports before
   * the next is taken, so that the limit costs the last files and not all.
   */
  const gather = Effect.fnUntraced(function* (wanted: ReadonlyArray<string>) {
    const files = new Map<
      string,
      { readonly path: string; readonly text: string; readonly imports: Map<string, string> }
    >()
    const names = new Map<string, string>()
    let size = 0
    for (const root of new Set(wanted)) {
      const queue = new Set([root])
      for (const path of queue) {
        const ending = size < MOST_TEXT && !names.has(path) ? ENDINGS[yield* codebase.languages.of(path)] : undefined
        if (ending === undefined) continue
        const [{ text }, modules] = [yield* sourceOf(path), yield* codebase.modulesOf(path)]
        const imports = new Map<string, string>()
        for (const { specifier } of (yield* codebase.symbols(path)).imports) {
          const [target] = specifier === "" ? [] : (modules?.resolve(path, specifier)?.files ?? [])
          if (target === undefined) continue
          imports.set(specifier, target)
          queue.add(target)
        }
        const name = `/repository/${path}${/\.d\.[cm]?ts$/.test(path) ? "" : ending}`
        names.set(path, name)
        files.set(name, { path, text, imports })
        size += text.length
      }
    }
    return { files, names }
  })

  /** Answers in order for as long as there is time, and leaves out the rest. */
  return Effect.fnUntraced(function* (places: ReadonlyArray<Place>, hasTime: () => boolean) {
    const { files, names } = yield* gather(places.map(({ path }) => path))
    const textOf = (name: string) => libraries.get(name) ?? files.get(name)?.text
    const host: ts.CompilerHost = {
      ...{ fileExists: (name) => textOf(name) !== undefined, readFile: textOf, writeFile: () => {} },
      ...{
        getCurrentDirectory: () => "/",
        getCanonicalFileName: (name) => name,
        useCaseSensitiveFileNames: () => true,
      },
      ...{
        getDefaultLibFileName: () => "",
        getNewLine: () => "\n",
        jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      },
      getSourceFile: (name, options) => {
        const text = textOf(name)
        return text === undefined ? undefined : memo(parsed, name, () => ts.createSourceFile(name, text, options))
      },
      resolveModuleNameLiterals: (literals, from) =>
        literals.map(({ text }) => {
          const resolvedFileName = names.get(files.get(from)?.imports.get(text) ?? "")
          const extension = resolvedFileName?.slice(resolvedFileName.lastIndexOf(".")) ?? ""
          return { resolvedModule: resolvedFileName === undefined ? undefined : { resolvedFileName, extension } }
        }),
    }
    const answers = new Map<Place, Answer>()
    const work = (): void => {
      const program = ts.createProgram([...libraries.keys(), ...files.keys()], OPTIONS, host)
      const checker = program.getTypeChecker()
      const symbolOf = (node: ts.Node, name: string) =>
        ts.isBindingElement(node.parent)
          ? checker.getTypeAtLocation(node.parent.parent).getProperty(name)
          : checker.getSymbolAtLocation(node)
      for (const place of places) {
        const file = program.getSourceFile(names.get(place.path) ?? "")
        if (file === undefined) continue
        if (answers.size >= LEAST_ANSWERS && !hasTime()) return
        const declared = namesAt(file, place).map((node) => symbolOf(node, place.name)?.declarations ?? [])
        const inRepository = declared.flat().flatMap((node) => {
          const file = node.getSourceFile()
          const path = files.get(file.fileName)?.path
          if (path === undefined) return []
          const { line } = file.getLineAndCharacterOfPosition((ts.getNameOfDeclaration(node) ?? node).getStart())
          const type = checker.getTypeAtLocation(node).getNonNullableType()
          const isData = (type.flags & ts.TypeFlags.Any) === 0 && type.getCallSignatures().length === 0
          return { path, line: line + 1, isData }
        })
        answers.set(place, declared.length === 0 || declared.some((it) => it.length === 0) ? undefined : inRepository)
      }
    }
    // A checker that overflows its stack or is stopped has still answered the places before.
    yield* Effect.ignore(Effect.try(() => runInNewContext("work()", { work }, { timeout: MOST_MILLISECONDS })))
    return answers
  })
}
