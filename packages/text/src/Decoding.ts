import iconv from "iconv-lite"
import { chardet } from "jschardet"

/** Each further single-byte encoding makes the detector misread more short files in Windows-1252. */
const LEGACY = ["cp1252", "cp1251", "cp1254", "gb18030", "big5", "cp932", "euc-jp", "cp949"]
const CANDIDATES = ["ascii", "utf-8", "utf-16", "utf-32", ...LEGACY]

export interface Decoded {
  /** Without a byte order mark. */
  readonly text: string
  readonly encoding: string
}

const detect = (bytes: Uint8Array): string =>
  chardet.detect(bytes, { includeEncodings: CANDIDATES, maxBytes: bytes.length + 1 }).encoding ?? "utf-8"

/** The one way from bytes to text. `encoding` is what an earlier call found for the same bytes. */
export const decode = (bytes: Uint8Array, encoding: string = detect(bytes)): Decoded => ({
  text: iconv.decode(bytes, encoding),
  encoding,
})

/** CRLF and CR alone become LF. */
export const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text)

/** What a text can turn into when it is saved in one encoding and read in another, from byte `from` on. */
export function misreadings(text: string, from = 0): ReadonlySet<string> {
  const encodings = ["utf-8", ...LEGACY]
  const saved = encodings.flatMap((encoding) => {
    const bytes = iconv.encode(text, encoding)
    return iconv.decode(bytes, encoding) === text ? [bytes.subarray(from)] : []
  })
  return new Set(saved.flatMap((bytes) => encodings.map((encoding) => iconv.decode(bytes, encoding))))
}
