import type { Detector } from "./Span.ts"

const MARK = "PRIVATE KEY"
const OPENING = /(?<=-{4} ?BEGIN [A-Z0-9 ]{0,30})PRIVATE KEY(?: BLOCK)? ?-{4,5}/y
// What lies between two lines of a key in a file, a comment, JSON or joined string literals.
const GAP = String.raw`(?:[\s"'\x60,;#*>.]|\\{1,4}[nr]|\\(?=\r?\n)|\+(?=[\s"'])|//+(?=\s)|\b[bru](?=["'])){0,200}`
const HEADER = new RegExp(String.raw`${GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,200}`, "y")
const LINE = new RegExp(String.raw`${GAP}([A-Za-z0-9+/=]+(?:\\/[A-Za-z0-9+/=]*){0,200})`, "y")
const CLOSING = new RegExp(`${GAP}(?:=[A-Za-z0-9+/]{4}${GAP})?-{4,5} ?END `, "y")
const FULL_LINE = 32

const endOf = (pattern: RegExp, text: string, at: number): number | undefined => {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : undefined
}

/** Finds the body of each PEM, OpenSSH or PGP private key, closed or not. Code that only names the markers has none. */
export const findPrivateKeys: Detector = (text, found) => {
  for (let mark = text.indexOf(MARK); mark !== -1; mark = text.indexOf(MARK, mark + 1)) {
    let at = endOf(OPENING, text, mark)
    if (at === undefined) continue
    for (let headers = 0; headers < 4; headers++) at = endOf(HEADER, text, at) ?? at
    for (let lines = 0; ; lines++) {
      LINE.lastIndex = at
      const line = LINE.exec(text)?.[1]
      // The gap gives back a final `+` or `//`, which are base64 too.
      if (line === undefined || /^[+/]+$/.test(line)) break
      at = LINE.lastIndex
      const closes = endOf(CLOSING, text, at) !== undefined
      if (line.length < FULL_LINE && !(closes && (lines > 0 || line.length >= 16))) break
      found.push({ from: at - line.length, to: at, kind: "private-key" })
    }
  }
}
