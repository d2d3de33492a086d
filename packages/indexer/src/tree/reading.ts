import { isUtf8 } from "node:buffer"
import { hash } from "node:crypto"
import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, type Stats } from "node:fs"
import { dirname, join } from "node:path"
import type { Masking } from "@solera/core"
import type { FileRecord, Stamp } from "@solera/core/internal"
import { decode, withLineFeeds } from "@solera/text/internal/decoding"
import { VERSION as WORDS_VERSION } from "../basics/words.ts"
import { type Endings, languageIn, VERSION as OUTLINE_VERSION } from "../outline/index.ts"
import { isNotebook, withoutImages } from "../outline/notebooks/images.ts"
import { sizeInWords } from "./limits.ts"
import { mostBytesOf, skippedByText } from "./skipping.ts"
import { fits, stampOf } from "./stamp.ts"

/** Raise the first number when decoding or skipping changes. */
export const INDEX_VERSION = `4.${OUTLINE_VERSION}.${WORDS_VERSION}`

export const hashOf = (text: string): string => hash("sha256", text, "hex").slice(0, 32)

export interface Unread {
  readonly stamp: Stamp | null
  readonly skipped: string
  /** The reason may pass with no change to the file, so it is tried again on every turn. */
  readonly isPassing?: true
}

/** Without O_NONBLOCK, opening a named pipe waits for a writer. Windows has neither flag, nor such pipes. */
const FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0)
const ATTEMPTS = 5

export const codeOf = (error: unknown): string =>
  error instanceof Error && "code" in error ? String(error.code) : "unknown error"

export const isGone = (error: unknown): boolean => ["ENOENT", "ENOTDIR"].includes(codeOf(error))

export const NO_PERMISSION = "no permission to read it"

export function whyUnreadable(error: unknown): string {
  const code = codeOf(error)
  return code === "ELOOP" ? "a link" : /^(EACCES|EPERM)$/.test(code) ? NO_PERMISSION : `unreadable (${code})`
}

function readBytes(descriptor: number, { size }: Stats): Buffer {
  const bytes = Buffer.allocUnsafe(size)
  let filled = 0
  for (let read = 1; read > 0 && filled < size; filled += read)
    read = readSync(descriptor, bytes, filled, size - filled, filled)
  return bytes.subarray(0, filled)
}

/** As far as git looks for a zero byte. */
const SNIFFED = 8000

interface Text extends Pick<FileRecord, "stamp" | "encoding"> {
  readonly text: string
}

function readSteady(descriptor: number, mostBytes: number, record: FileRecord | undefined): Text | Unread {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const now = Date.now()
    const before = fstatSync(descriptor)
    const stamp = stampOf(before, now)
    if (!before.isFile()) return { stamp, skipped: "not a regular file" }
    if (before.size > mostBytes) return { stamp, skipped: `larger than ${sizeInWords(mostBytes)}` }
    const bytes = readBytes(descriptor, before)
    const after = fstatSync(descriptor)
    if (after.ctimeMs !== before.ctimeMs || after.size !== before.size) continue
    const recorded = record?.hash && fits(record.stamp, before) ? (record.encoding ?? "utf-8") : undefined
    const { text, encoding } = decode(bytes, recorded)
    if (text.slice(0, SNIFFED).includes("\0")) return { stamp, skipped: "binary" }
    return { stamp, text, encoding: isUtf8(bytes) ? null : encoding }
  }
  return { stamp: null, skipped: "it kept changing while it was read", isPassing: true }
}

/**
 * The decoded text of a regular file, not masked yet. Undefined when it is gone. A `record` that still fits the file
 * spares detecting its encoding again, which is most of the time to read it.
 */
export function readText(path: string, mostBytes: number, record?: FileRecord): Text | Unread | undefined {
  let descriptor: number | undefined
  try {
    descriptor = openSync(path, FLAGS)
    // A folder on the way may have become a link since it was listed.
    if (realpathSync.native(dirname(path)) !== dirname(path)) return { stamp: null, skipped: "a link", isPassing: true }
    return readSteady(descriptor, mostBytes, record)
  } catch (error) {
    return isGone(error) ? undefined : { stamp: null, skipped: whyUnreadable(error), isPassing: true }
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function joinedLines(path: string, text: string): string {
  const ended = isNotebook(path) ? withoutImages(withLineFeeds(text)) : withLineFeeds(text)
  return ended.endsWith("\n") ? ended.slice(0, -1) : ended
}

/** A version of a file that git holds, as `readMasked` would give it. Empty when it is binary or too large. */
export function maskedBlob(path: string, bytes: Uint8Array, masking: Masking): string {
  const text = bytes.length > mostBytesOf(path) ? "" : decode(bytes).text
  return text.slice(0, SNIFFED).includes("\0") ? "" : masking.mask(joinedLines(path, text)).text
}

/** Its lines are joined by `\n`, with no line after a final newline. */
export interface MaskedFile extends Text {
  readonly path: string
  readonly hash: string
  readonly language: string
}

/** All that decides what a file's bytes become. */
export interface TextRules extends Masking {
  readonly languages?: Endings
}

/** Its fingerprint covers the setting too, so that files are read again when that changes. */
export const textRulesOf = (masking: Masking, languages: Endings): TextRules =>
  languages ? { ...masking, languages, fingerprint: hashOf(masking.fingerprint + JSON.stringify(languages)) } : masking

/**
 * The one door by which a file's text enters. Nothing past it, not even a hash, depends on a secret. `record` is from
 * reading it before with this masking: a text that has that hash unmasked is known to hold no secret.
 */
export function readMasked(
  root: string,
  path: string,
  masking: TextRules,
  record?: FileRecord,
): MaskedFile | Unread | undefined {
  const read = readText(join(root, path), mostBytesOf(path), record)
  if (!read || "skipped" in read) return read
  const lines = joinedLines(path, read.text)
  const skipped = skippedByText(path, lines)
  if (skipped) return { stamp: read.stamp, skipped }
  const language = languageIn(path, lines, masking.languages)
  const fileOf = (text: string): MaskedFile => ({
    path,
    stamp: read.stamp,
    encoding: read.encoding,
    text,
    language,
    hash: hashOf(`${INDEX_VERSION} ${language}\n${text}`),
  })
  const unmasked = record?.hash && record.stamp ? fileOf(lines) : undefined
  return unmasked && unmasked.hash === record?.hash ? unmasked : fileOf(masking.mask(lines).text)
}
