import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { parseJsonc } from "../../basics/jsonc.ts"
import { folderOf, join } from "../../basics/paths.ts"

const Text = Schema.optionalKey(Schema.String)
const Texts = Schema.Array(Schema.String)

const Package = Schema.Struct({
  name: Text,
  exports: Schema.optionalKey(Schema.Unknown),
  imports: Schema.optionalKey(Schema.Unknown),
  source: Schema.optionalKey(Schema.Unknown),
  module: Schema.optionalKey(Schema.Unknown),
  main: Schema.optionalKey(Schema.Unknown),
  types: Schema.optionalKey(Schema.Unknown),
})
export type Package = typeof Package.Type

const TsConfig = Schema.Struct({
  extends: Schema.optionalKey(Schema.Union([Schema.String, Texts])),
  references: Schema.optionalKey(Schema.Array(Schema.Struct({ path: Schema.String }))),
  compilerOptions: Schema.optionalKey(
    Schema.Struct({ baseUrl: Text, paths: Schema.optionalKey(Schema.Record(Schema.String, Texts)) }),
  ),
})

function decoder<A>(schema: Schema.Codec<A>): (text: string | undefined) => A | undefined {
  const decode = Schema.decodeUnknownOption(schema)
  const read = (text: string): unknown => {
    try {
      return JSON.parse(text)
    } catch {
      const parsed = parseJsonc(text)
      return "value" in parsed ? parsed.value : undefined
    }
  }
  return (text) => (text === undefined ? undefined : Option.getOrUndefined(decode(read(text))))
}

export const readPackage = decoder(Package)
const readTsConfig = decoder(TsConfig)

/** The part of a `tsconfig.json` that moves imports. Folders are relative to the root. */
export interface Aliases {
  readonly baseUrl?: string
  readonly paths?: Readonly<Record<string, ReadonlyArray<string>>>
  /** Where `paths` was written. */
  readonly folder?: string
}

const spellingsOf = (folder: string, base: string): Array<string> =>
  [base, `${base}.json`, `${base}/tsconfig.json`].map((it) => join(folder, it))

/** The paths that a config's `extends` may name. One from a package is not followed, since its `paths` would lead there. */
export const parentsOf = (path: string, text: string): Array<string> =>
  text.includes('"extends"')
    ? [readTsConfig(text)?.extends ?? []].flat().flatMap((base) => spellingsOf(folderOf(path), base))
    : []

/** Follows `extends`, and `references` too where the config has no paths of its own, as in a Vite project. */
export function aliasesOf(path: string, configs: ReadonlyMap<string, string>, seen = new Set<string>()): Aliases {
  const config = seen.has(path) ? undefined : readTsConfig(configs.get(path))
  seen.add(path)
  if (config === undefined) return {}
  const folder = folderOf(path)
  const at = (base: string): Aliases => {
    const found = spellingsOf(folder, base).find((it) => configs.has(it))
    return found ? aliasesOf(found, configs, seen) : {}
  }
  const { baseUrl, paths } = config.compilerOptions ?? {}
  const parents = [config.extends ?? []].flat().map(at)
  const own: Aliases = Object.assign(
    {},
    ...parents,
    baseUrl === undefined ? {} : { baseUrl: join(folder, baseUrl) },
    paths === undefined ? {} : { paths, folder },
  )
  const beside = own.paths ? [] : (config.references ?? []).filter((it) => /^(?:\.\/)?[^/]+\.json$/.test(it.path))
  return beside.map((it) => at(it.path)).find((it) => it.paths) ?? own
}
