import type { Listing } from "./listing.ts"
import { listedPatterns, matches, type Patterns, withHidingPatterns } from "./patterns.ts"
import { SETTINGS_FILE } from "./settings.ts"

/** Each pattern is tried on every path, so a huge file is checked only in part. */
const MOST_CHECKED = 500
const MOST_NAMED = 5

const NEVER_LISTED = [".git/", ".solera/"]

const isPositive = (line: string): boolean => line.trim() !== "" && !/^[#!]/.test(line)

/** For `status` and `doctor`: patterns that match nothing, which a typing mistake may be the cause of. Not masked. */
export function unmatchedPatterns({ settings, hidingFiles, ignored, files, skipped }: Listing): ReadonlyArray<string> {
  const closed = [...ignored.filter((path) => path.endsWith("/")), ...skipped.map(({ path }) => `${path}/`)]
  const report = (source: string, lines: ReadonlyArray<string>, isMatched: (line: string) => boolean) => {
    const unmatched = lines
      .filter(isPositive)
      .slice(0, MOST_CHECKED)
      .filter((line) => !isMatched(line))
    const named = unmatched.slice(0, MOST_NAMED).map((line) => `"${line}"`)
    const more = unmatched.length > MOST_NAMED ? ` and ${unmatched.length - MOST_NAMED} more` : ""
    return unmatched.length === 0
      ? []
      : [`In ${source}, no file outside ignored folders matches ${named.join(", ")}${more}.`]
  }
  const hides = (base: string, patternsOf: (line: string) => Patterns) => {
    const paths = ignored.filter((path) => path.startsWith(base) && path !== base)
    return (line: string) => {
      const [patterns, start] = [patternsOf(line), base + line.replaceAll("\\", "/").replace(/^\.?\//, "")]
      if (NEVER_LISTED.some((folder) => matches(patterns, base + folder))) return true
      // What a folder holds that is never entered is not known, and is hidden anyway.
      return paths.some((path) => matches(patterns, path)) || closed.some((folder) => start.startsWith(folder))
    }
  }
  const listed = [...files, ...skipped]
  const includes = (line: string) => {
    const patterns = listedPatterns([line])
    return listed.some(({ path }) => matches(patterns, path))
  }
  return [
    ...report(`"include" of ${SETTINGS_FILE}`, settings.include, includes),
    ...report(
      `"exclude" of ${SETTINGS_FILE}`,
      settings.exclude,
      hides("", (line) => listedPatterns([line])),
    ),
    ...hidingFiles.flatMap(({ folder, name, text }) =>
      report(
        folder + name,
        text.split("\n"),
        hides(folder, (line) => withHidingPatterns([], folder, line)),
      ),
    ),
  ]
}

export const nothingIncluded = ({ settings, files }: Listing): ReadonlyArray<string> =>
  settings.include.length > 0 && files.length === 0 ? [`"include" in ${SETTINGS_FILE} leaves no file to read.`] : []
