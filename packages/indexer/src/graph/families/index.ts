import { languageOf } from "../../outline/index.ts"
import type { Family } from "../Family.ts"
import { csharp } from "./csharp.ts"
import { dart } from "./dart.ts"
import { go } from "./go.ts"
import { c, lua, protobuf, ruby, shell } from "./included.ts"
import { jvm } from "./jvm.ts"
import { php } from "./php.ts"
import { python } from "./python.ts"
import { elixir, sql, terraform } from "./qualified.ts"
import { rust } from "./rust.ts"
import { script } from "./script.ts"
import { swift } from "./swift.ts"

export const FAMILIES = [
  ...[script, python, go, rust, jvm, csharp, ruby, php, swift, c, shell],
  ...[dart, elixir, lua, protobuf, sql, terraform],
]
const byLanguage = new Map(FAMILIES.flatMap((family) => family.languages.map((language) => [language, family])))

export const familyOfLanguage = (language: string): Family | undefined => byLanguage.get(language)

/** As far as the name alone tells. */
export const familyOf = (path: string): Family | undefined => byLanguage.get(languageOf(path))
