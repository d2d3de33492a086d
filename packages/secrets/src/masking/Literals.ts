import { isPlaceholder, looksRandom } from "./Randomness.ts"
import type { Detector } from "./Span.ts"

const USER_INFO = /:\/\/([^\s:/?#"'`<>\\]{0,128}):([^\s/?#"'`<>\\]{3,256})@[\w[$<{%-]/y
const STAND_IN =
  /^(?:(?:my|the|some|test|db|user)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token|key)\d?|bar|baz|test|x+)$/i
const TEMPLATE = /^[$%:[(*]|[${]\{|\$\(|\{\w*\}|%[sv(]|^[A-Z]+(?:_[A-Z]+)+$/

/** Finds the password in `scheme://user:password@host`, unless it is a variable or a manual's stand-in. */
export const findUrlPasswords: Detector = (text, found) => {
  for (let at = text.indexOf("://"); at !== -1; at = text.indexOf("://", at + 3)) {
    USER_INFO.lastIndex = at
    const [, user, password] = USER_INFO.exec(text) ?? []
    if (user === undefined || password === undefined || password === user) continue
    const plain = password.replace(/%[0-9A-F]{2}/g, "_")
    if ((STAND_IN.test(password) || TEMPLATE.test(plain) || isPlaceholder(password)) && !looksRandom(password)) continue
    const from = at + "://".length + user.length + 1
    found.push({ from, to: from + password.length, kind: "url-password" })
  }
}

const NAME = /secret|token|passw|passphrase|pwd|key|credential|auth|bearer/gi
// The rest of the name, a closing quote or a type, the operator, then a quoted or a bare value.
const ASSIGNED =
  /([\w-]{0,24})(?:["'\]]{0,2}(?:: ?&?\w{3,8}| string)?[ \t]{0,24}(?:[:?]?=>?|:)|["'],|(?<=bearer) )\s{0,24}(?:[br]?["'`](?:(?:Bearer|Basic|token) )?([^\s"'`\\]{16,512})["'`]|(?:(?:Bearer|Basic|token) )?([\w+/~.-]{16,512}={0,2})(?![\w+/~.(<[-]))/iy
const SECRET_NAME =
  /(?:secret|token|passw(?:or)?d|passphrase|pwd|credential|auth|authorization|bearer|(?:api|access|account|private|secret|signing|encryption|master|license|client|app|auth|service|admin|subscription)[_.-]?key)s?(?:[_-]?(?:base|base64|b64|hex|value|string|prod|live|dev|test|v?\d{1,2}))?$/i
// A paging token, and the name of a secret inside an AWS resource name.
const HARMLESS_NAME = /(?:page|next|continuation)[_-]?token$|\d:secret$/i
const NOT_A_KEY = /:\/\/|\$\{|\{\{|^sha\d+[-:]|^\.{0,2}\/[\w.-]+\/.*\.\w{2,4}$/

/** Finds long random literals that are assigned to a secret-like name. The name alone never suffices. */
export const findAssignedSecrets: Detector = (text, found) => {
  for (NAME.lastIndex = 0; NAME.test(text); ) {
    const at = NAME.lastIndex
    ASSIGNED.lastIndex = at
    const match = ASSIGNED.exec(text)
    if (match === null) continue
    const [, rest = "", quoted, bare] = match
    const value = quoted ?? bare ?? ""
    const name = text.slice(Math.max(0, at - 24), at + rest.length).replace(/-$/, "")
    if (!SECRET_NAME.test(name) || HARMLESS_NAME.test(name) || NOT_A_KEY.test(value) || !looksRandom(value)) continue
    const to = ASSIGNED.lastIndex - (quoted === undefined ? 0 : 1)
    found.push({ from: to - value.length, to, kind: "secret" })
  }
}
