import * as Schema from "effect/Schema"

export const Risk = Schema.Literals([
  "security",
  "auth",
  "permissions",
  "payments",
  "webhooks",
  "secrets",
  "crypto",
  "migration",
  "data_deletion",
  "production_config",
])
export type Risk = typeof Risk.Type

const phrases = (...list: ReadonlyArray<string>): RegExp => new RegExp(`\\b(?:${list.join("|")})\\b`)
const DATA = "(?:accounts?|users?|customers?|tenants?|records?|rows?|tables?|databases?|backups?|data)"

// A word with an everyday meaning in code (token, session, signature, role, checkout) counts only in a phrase.
const WORDS: Record<Risk, RegExp> = {
  security: phrases(
    "security|vulnerab\\w+|cve|xss|csrf|ssrf|exploits?",
    "(?:sql|command|header|code|html) injection|(?:path|directory) traversal|prototype pollution",
  ),
  auth: phrases(
    "auth[nz]?|o ?auth2?|(?:un)?authenticat\\w+|(?:un)?authori[sz]\\w+|log(?:in|out)s?|sign ?(?:in|up)|sso|saml|jwts?|mfa|2fa",
    "(?:cannot|can t|users?|unable to|fails? to) log (?:in|out)|logged (?:in|out) users?",
    "passwords?|session (?:cookie|token|fixation|hijack\\w*)s?|(?:access|refresh|bearer) tokens?",
  ),
  permissions: phrases("permissions?|rbac|acls?|privileges?|access control|(?:admin|user) roles?|role based"),
  payments: phrases(
    "payments?|billing|refund\\w*|invoic\\w+|payouts?|chargebacks?|stripe|paypal",
    "(?:credit|debit) cards?|card numbers?|checkout (?:flow|page|session|total)s?",
  ),
  webhooks: phrases("web ?hooks?"),
  secrets: phrases("secrets?|credentials?|(?:api|private|signing|access) keys?|api tokens?|dot env"),
  crypto: phrases(
    "crypto\\w*|(?:en|de)crypt\\w*|ciphers?|hmac|[bs]crypt|argon2",
    "signature (?:verification|check)s?|verif\\w+ (?:\\w+ ){0,2}signatures?",
  ),
  migration: phrases(
    `migrations?|migrat\\w+ (?:\\w+ ){0,2}(?:${DATA}|schemas?)|backfill\\w*|alter table|(?:database|db) schemas?`,
  ),
  data_deletion: phrases(
    `(?:delet|purg|wip|eras|dropp?|truncat)(?:e|es|ed|ing|s)? (?:(?:all|the|an?|old|every|their|inactive|expired) ){0,2}${DATA}`,
    `${DATA} (?:deletion|erasure|retention)|hard delet\\w+`,
  ),
  production_config: phrases(
    "prod(?:uction)? (?:config\\w*|settings?|env\\w*|database|db|cluster|servers?|deploy\\w*)",
    "(?:deploy\\w*|release|roll out) (?:\\w+ ){0,3}prod(?:uction)?|deployment config\\w*|terraform|helm charts?",
  ),
}

/** The risks that a task, or a rule, speaks of. Identifiers and paths count by their words. */
export const risksIn = (text: string): ReadonlyArray<Risk> => {
  const words = text
    .replace(/(^|[\s/`'"])\.env\b/g, "$1 dot env")
    .replace(/([Ll]og)(In|Out)(?![a-z])/g, "$1in")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
  return Risk.literals.filter((risk) => WORDS[risk].test(words))
}
