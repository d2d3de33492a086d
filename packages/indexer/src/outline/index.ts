import type { LanguageSupport, Outline, Role } from "@solera/core/internal"
import { fileOf } from "../basics/paths.ts"
import { cutUp } from "./cutter/spans.ts"
import { LANGUAGES, type Language } from "./languages.ts"
import { Source } from "./Source.ts"
import type { Parser, Syntax } from "./Syntax.ts"
import type { StoredSymbols } from "./symbols.ts"

/** Raise it whenever the same file would get another outline, as with a new language, since outlines are cached. */
export const VERSION = 12

/** The role of lines outside every declaration. */
const LOOSE = { code: "statements", document: "section", data: "window", manifest: "window" } as const

const GETS = {
  code: "declarations, imports, calls",
  document: "sections, mentions",
  data: "top-level keys",
  manifest: "dependencies",
  text: "windows",
} as const

const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions?.map((it) => [it, language]) ?? []))
const knownByName = LANGUAGES.filter((language) => language.files)
const byName = new Map(LANGUAGES.map((language) => [language.name, language]))
const parsers = new Map<Language, Promise<Parser | undefined>>()

const SHEBANG = /^#! ?\S*?([\w.-]+)(?:(?<=env)(?: +(?:-\S+|\w+=\S*))* +([\w.-]+))?(?:\s|$)/

/** The `languages` of `solera.json`: a language's name, by the ending of a file's name. */
export type Endings = Readonly<Record<string, string>> | undefined

/** What that setting may name. */
export const LANGUAGE_NAMES: ReadonlyArray<string> = [
  ...new Set(LANGUAGES.flatMap((it) => (it.kind === "manifest" ? [] : it.name))),
  "text",
]

function find(path: string): Language | undefined {
  const file = fileOf(path).toLowerCase()
  const dot = file.lastIndexOf(".")
  const named = knownByName.find((language) => language.files?.test(file))
  return named ?? (dot < 0 ? undefined : byExtension.get(file.slice(dot + 1)))
}

/** The language of the longest ending that fits. */
function chosen(path: string, endings: NonNullable<Endings>): string | undefined {
  const file = `.${fileOf(path).toLowerCase()}`
  const fitting = Object.keys(endings).filter((it) => file.endsWith(it.toLowerCase().replace(/^\*?\.?/, ".")))
  return endings[fitting.sort((a, b) => b.length - a.length)[0] ?? ""]?.toLowerCase()
}

/** As far as the name alone tells. */
export const languageOf = (path: string): string => find(path)?.name ?? "text"

/** Whether only its first line can tell the language of a file. */
export const mayBeScript = (path: string): boolean => /(?:^|\/)[^./]+(?:\.f?cgi)?$/.test(path) && !find(path)

/** Together with the text, this decides the outline. */
export function languageIn(path: string, text: string, endings?: Endings): string {
  const set = endings && chosen(path, endings)
  if (set || !text.startsWith("#!") || !mayBeScript(path)) return set || languageOf(path)
  const [, direct = "", program = direct] = SHEBANG.exec(text.slice(0, 200)) ?? []
  return LANGUAGES.find(({ programs }) => programs?.test(program.replace(/[\d.]+$/, "")))?.name ?? "text"
}

export const kindOfLanguage = (name: string): Language["kind"] | undefined => byName.get(name)?.kind

export const kindOf = (path: string): Language["kind"] | undefined => find(path)?.kind

export const isManifest = (path: string): boolean => kindOf(path) === "manifest"

/** What each language among these paths gets, the commonest first. No file is read, so a script counts as text. */
export function languagesOf(paths: Iterable<string>, endings?: Endings): Array<LanguageSupport> {
  const groups = Map.groupBy(paths, (path) => (isManifest(path) ? "manifests" : languageIn(path, "", endings)))
  return Array.from(groups, ([language, files]) => ({
    language,
    files: files.length,
    gets: GETS[language === "manifests" ? "manifest" : (kindOfLanguage(language) ?? "text")],
  })).sort((a, b) => b.files - a.files)
}

/** All that is learnt from one text: its items, and its part of the graph. */
export interface Parsed {
  readonly outline: Outline
  readonly symbols: StoredSymbols
}

function parsed(language: string, source: Source, syntax: Syntax, loose: Role): Parsed {
  const { spans, symbols } = cutUp(source, syntax, loose)
  return { outline: { language, spans, imports: symbols.imports, tags: syntax.tags ?? [] }, symbols }
}

/** For a text that is not parsed. */
export const windows = (path: string, text: string): Parsed =>
  parsed(languageOf(path), new Source(text), { blocks: [] }, "window")

/**
 * Loads the parser for a path. The function that it gives takes decoded and masked text with `\n` line ends, and never
 * throws: what cannot be parsed is cut into windows.
 */
export async function outliner(path: string, name: string): Promise<(text: string) => Parsed> {
  const language = byName.get(name)
  if (language === undefined) return (text) => windows(path, text)
  const loading = parsers.get(language) ?? language.load().catch(() => undefined)
  parsers.set(language, loading)
  const parser = await loading
  return (text) => {
    const source = new Source(text)
    try {
      return parser?.(source, (syntax) => parsed(name, source, syntax, LOOSE[language.kind])) ?? windows(path, text)
    } catch {
      return windows(path, text)
    }
  }
}

export const outline = async (path: string, text: string): Promise<Outline> =>
  (await outliner(path, languageIn(path, text)))(text).outline
