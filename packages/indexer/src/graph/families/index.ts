import { languageOf } from "../../outline/index.ts"
import type { Family } from "../Family.ts"
import { csharp } from "./csharp.ts"
import { go } from "./go.ts"
import { c, ruby, shell } from "./included.ts"
import { jvm } from "./jvm.ts"
import { php } from "./php.ts"
import { python } from "./python.ts"
import { rust } from "./rust.ts"
import { script } from "./script.ts"
import { swift } from "./swift.ts"

export const FAMILIES = [script, python, go, rust, jvm, csharp, ruby, php, swift, c, shell]
const byLanguage = new Map(FAMILIES.flatMap((family) => family.languages.map((language) => [language, family])))

export const familyOf = (path: string): Family | undefined => byLanguage.get(languageOf(path))
