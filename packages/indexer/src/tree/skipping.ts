import { isNotebook } from "../outline/notebooks/images.ts"
import { MOST_DATA_BYTES, MOST_FILE_BYTES, MOST_NOTEBOOK_BYTES, sizeInWords } from "./limits.ts"

export const SECRETS_FILE = "secrets.env"

const LOCKFILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|go\.work\.sum|package\.resolved|packages\.lock\.json|gradle\.lockfile|\.terraform\.lock\.hcl|(yarn|bun|deno|cargo|gemfile|composer|poetry|uv|pdm|pipfile|podfile|pubspec|mix|flake|pixi)\.lock)$/
const MINIFIED = /\.min\.(m?js|css)$/
const SOURCE_MAP = /\.([cm]?[jt]s|css)\.map$/
const BINARY =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|zip|gz|tgz|bz2|xz|zst|7z|jar|woff2?|ttf|otf|eot|mp[34]|mov|webm|wav|ogg|wasm|exe|dll|so|dylib|class|pyc)$/
const MINIFIABLE = /\.([cm]?js|css|svg|html?)$/i
const DATA = /\.(json|jsonl|ndjson|geojson|csv|tsv|xml|svg|snap|log)$/i
const GENERATED = /@generated|do not edit|auto-?generated|automatically generated/i

/** Why a file of this name is never opened. */
export function skippedByName(fileName: string): string | undefined {
  const name = fileName.toLowerCase()
  if (name === SECRETS_FILE) return "it holds secrets"
  if (BINARY.test(name)) return "binary"
  if (LOCKFILE.test(name)) return "a lockfile"
  if (MINIFIED.test(name)) return "minified"
  if (SOURCE_MAP.test(name)) return "a source map"
  return undefined
}

export const mostBytesOf = (path: string): number =>
  DATA.test(path) ? MOST_DATA_BYTES : isNotebook(path) ? MOST_NOTEBOOK_BYTES : MOST_FILE_BYTES

function hasLongLines(text: string): boolean {
  let lines = 1
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++
  return text.length / lines > 1000
}

/** Why a text that no person wrote, or would read, is left out. */
export function skippedByText(path: string, text: string): string | undefined {
  // It has retired and stale notes, which would be served as if they were true.
  if (text.startsWith('{"format":"solera.backup/')) return "a backup of notes"
  if (/^---\s*\nformat: solera\.note\//.test(text)) return "a shared note, but no .md file of the notes folder"
  if (text.length > 32 * 1024 && MINIFIABLE.test(path) && hasLongLines(text)) return "minified"
  if (text.length <= MOST_DATA_BYTES) return undefined
  if (isNotebook(path) && text.length > MOST_FILE_BYTES)
    return `larger than ${sizeInWords(MOST_FILE_BYTES)} without its images`
  if (GENERATED.test(text.slice(0, 1000))) return `generated, and larger than ${sizeInWords(MOST_DATA_BYTES)}`
  return undefined
}
