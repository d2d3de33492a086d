import type { LanguageSupport, Outline, Role } from "@solera/core/internal"
import { cutUp } from "./cutter/spans.ts"
import { LANGUAGES, type Language } from "./languages.ts"
import { Source } from "./Source.ts"
import type { Parser, Syntax } from "./Syntax.ts"
import type { StoredSymbols } from "./symbols.ts"

/** Raise it whenever the same text would get another outline, since outlines are cached by content. */
export const VERSION = 9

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
const parsers = new Map<Language, Promise<Parser | undefined>>()

function find(path: string): Language | undefined {
  const file = path.slice(path.lastIndexOf("/") + 1).toLowerCase()
  const dot = file.lastIndexOf(".")
  const named = knownByName.find((language) => language.files?.test(file))
  return named ?? (dot < 0 ? undefined : byExtension.get(file.slice(dot + 1)))
}

/** Together with the text, this decides the outline. */
export const languageOf = (path: string): string => find(path)?.name ?? "text"

export const kindOf = (path: string): Language["kind"] | undefined => find(path)?.kind

export const isManifest = (path: string): boolean => kindOf(path) === "manifest"

/** What each language among these paths gets, the commonest first. */
export function languagesOf(paths: Iterable<string>): Array<LanguageSupport> {
  const groups = Map.groupBy(paths, (path) => (isManifest(path) ? "manifests" : languageOf(path)))
  return Array.from(groups, ([language, files]) => ({
    language,
    files: files.length,
    gets: GETS[kindOf(files[0] ?? "") ?? "text"],
  })).sort((a, b) => b.files - a.files)
}

/** All that is learnt from one text: its items, and its part of the graph. */
export interface Parsed {
  readonly outline: Outline
  readonly symbols: StoredSymbols
}

function parsed(path: string, source: Source, syntax: Syntax, loose: Role): Parsed {
  const { spans, symbols } = cutUp(source, syntax, loose)
  return { outline: { language: languageOf(path), spans, imports: symbols.imports, tags: syntax.tags ?? [] }, symbols }
}

/** For a text that is not parsed. */
export const windows = (path: string, text: string): Parsed => parsed(path, new Source(text), { blocks: [] }, "window")

/**
 * Loads the parser for a path. The function that it gives takes decoded and masked text with `\n` line ends, and never
 * throws: what cannot be parsed is cut into windows.
 */
export async function outliner(path: string): Promise<(text: string) => Parsed> {
  const language = find(path)
  if (language === undefined) return (text) => windows(path, text)
  const loading = parsers.get(language) ?? language.load().catch(() => undefined)
  parsers.set(language, loading)
  const parser = await loading
  return (text) => {
    const source = new Source(text)
    try {
      return parser?.(source, (syntax) => parsed(path, source, syntax, LOOSE[language.kind])) ?? windows(path, text)
    } catch {
      return windows(path, text)
    }
  }
}

export const outline = async (path: string, text: string): Promise<Outline> => (await outliner(path))(text).outline
