import type { SoleraError } from "@solera/core"
import type { Snapshot } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { languageIn, mayBeScript } from "../outline/index.ts"
import type { Family } from "./Family.ts"
import { familyOfLanguage } from "./families/index.ts"

/** The languages of a snapshot's files, which `solera.json` and a shebang line bear on as well as the name. */
export function languagesIn({ settings, index }: Snapshot) {
  const ofAll = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    const scripts = yield* index.outlines(paths.filter(mayBeScript))
    return (path: string): string => scripts.get(path)?.language ?? languageIn(path, "", settings.languages)
  })
  const of = (path: string): Effect.Effect<string, SoleraError> =>
    mayBeScript(path)
      ? Effect.map(ofAll([path]), (at) => at(path))
      : Effect.succeed(languageIn(path, "", settings.languages))
  const among = (paths: ReadonlyArray<string>, fits: (language: string) => unknown) =>
    Effect.map(ofAll(paths), (at) => paths.filter((path) => fits(at(path))))
  return {
    of,
    among,
    familyOf: (path: string) => Effect.map(of(path), familyOfLanguage),
    /** The files of code, or only those of one family. */
    code: (paths: ReadonlyArray<string>, family?: Family) =>
      among(paths, (language) => (family ? familyOfLanguage(language) === family : familyOfLanguage(language))),
  }
}

export type Languages = ReturnType<typeof languagesIn>
