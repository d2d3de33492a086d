/** As much of a language's syntax as it takes to tell layout from meaning. */
export interface Dialect {
  readonly comment: RegExp
  /** Strings, and all else inside of which every character counts. */
  readonly literal: RegExp
  /** It opens a literal that `literal` cannot delimit. Text that has one is compared line by line. */
  readonly unsure?: RegExp
  /** What ends a statement besides `;`: nothing, a line's end where a word asks for it, or any line's end. */
  readonly lineEnds: "never" | "restricted" | "always"
  readonly indents?: true
  /** `"a"` and `'a'` are one string. */
  readonly eitherQuote?: true
  /** `(a,)` is not `(a)`. */
  readonly tuples?: true
  readonly regexes?: true
  readonly templates?: true
  /** `f -1` is not `f - 1`, so a space counts, though not its width. */
  readonly spaces?: true
}

const either = (...patterns: ReadonlyArray<RegExp>): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"))

// What is left open runs to the end, or is given up soon, so that no text is scanned over and over.
const SLASHES = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/
const QUOTED = /"(?:[^"\\\n]|\\[\s\S]){0,2000}"|'(?:[^'\\\n]|\\[\s\S]){0,2000}'/
const QUOTED_LINES = /"(?:[^"\\]|\\[\s\S]?)*(?:"|$)|'(?:[^'\\]|\\[\s\S]?)*(?:'|$)/
const TRIPLE = /"""(?:[^\\]|\\[\s\S]|\\$)*?(?:"""|$)|'''(?:[^\\]|\\[\s\S]|\\$)*?(?:'''|$)/

const script: Dialect = {
  comment: SLASHES,
  literal: QUOTED,
  lineEnds: "restricted",
  eitherQuote: true,
  regexes: true,
  templates: true,
}
/** A directive of the preprocessor is one literal. */
const c: Dialect = {
  comment: SLASHES,
  literal: either(TRIPLE, /@"(?:[^"]|"")*"/, QUOTED, /#(?:.*\\\n)*.*/),
  unsure: /R"[^\s(]*\(|""""/,
  lineEnds: "never",
}
const kotlin: Dialect = { comment: SLASHES, literal: either(TRIPLE, QUOTED), unsure: /#"|#\//, lineEnds: "always" }
const shell: Dialect = {
  comment: /(?<!\S)#(?!!).*/,
  literal: QUOTED_LINES,
  unsure: /<<|%[qQ]?[[({]/,
  lineEnds: "always",
  spaces: true,
}
const json: Dialect = { comment: SLASHES, literal: QUOTED, lineEnds: "never" }

/** By `Outline.language`. */
export const DIALECTS: Readonly<Record<string, Dialect>> = {
  typescript: script,
  tsx: script,
  javascript: script,
  vue: script,
  svelte: script,
  c,
  cpp: c,
  csharp: c,
  java: c,
  kotlin,
  swift: kotlin,
  go: { comment: SLASHES, literal: either(QUOTED, /`[^`]*`/), lineEnds: "always" },
  rust: {
    comment: SLASHES,
    literal: /b?r(?<fence>#*)"[\s\S]*?(?:"\k<fence>|$)|"(?:[^"\\]|\\[\s\S]?)*(?:"|$)|'(?:[^'\\]|\\.[^']{0,9})'/,
    lineEnds: "never",
    tuples: true,
  },
  php: { comment: either(SLASHES, /#(?!\[).*/), literal: QUOTED_LINES, unsure: /<<<|\?>/, lineEnds: "never" },
  python: {
    comment: /#.*/,
    literal: new RegExp(`[rRbBfFuUtT]{0,2}(?:${either(TRIPLE, QUOTED).source})`),
    lineEnds: "always",
    indents: true,
    eitherQuote: true,
    tuples: true,
  },
  ruby: { ...shell, regexes: true },
  shell,
  json,
  "json-manifest": json,
}
