/** What the tokens of one language need to be read for types. */
export interface Dialect {
  readonly comments: RegExp
  readonly strings: RegExp
  /** The code in a string, as its first group. */
  readonly interpolation?: RegExp
  /** Tokens besides `.` that lead to a member. */
  readonly joints: RegExp
  /** The names of the instance or class that a method runs on, and of its base. */
  readonly selves: ReadonlyArray<string>
  readonly base: string | undefined
  /** Words that parameters follow, at once or after a name. */
  readonly functions: ReadonlyArray<string>
  /** Where a variable's type stands: `x: T`, `T x` or `x T`. */
  readonly annotation: "colon" | "before" | "after"
  /** A variable belongs to its function, and is declared by assigning to it. */
  readonly assignsToDeclare?: boolean
  /** Parameters and results need no type. */
  readonly isDynamic?: boolean
  /** A bare name may be a member of the class around it. */
  readonly hasImplicitSelf?: boolean
  /** A type has an interface by having its methods. */
  readonly isStructural?: boolean
  /** Type arguments stand in square brackets. */
  readonly hasSquareGenerics?: boolean
  /** `T { … }` makes a value. */
  readonly hasLiterals?: boolean
  /** A method is called without parentheses. */
  readonly hasBareCalls?: boolean
  /** A type's members may be written in any file. */
  readonly hasOpenTypes?: boolean
  /** A type is given its interfaces by `impl Trait for Type`. */
  readonly hasTraits?: boolean
}

const any = (...patterns: ReadonlyArray<RegExp>): RegExp => new RegExp(patterns.map((it) => it.source).join("|"))

const SLASHES = /\/\/.*|\/\*[\s\S]*?\*\//
const HASH = /#.*/
const DOUBLE = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"/
const SINGLE = /'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/
const CHARACTER = /'(?:[^'\\\n]|\\[^\n]{1,9}?)'/
const LONG_DOUBLE = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/
const TRIPLE = /"""[\s\S]*?"""/
const TEMPLATE = /`(?:[^`\\$]|\\[\s\S]|\$\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\$(?!\{))*`/
const REGEX = /\/(?<=(?:[=(,:;!&|?[{]|=>|\breturn)\s{0,40}\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//
const DOLLAR_BRACES = /\$\{((?:[^{}]|\{[^{}]*\})*)\}/g

const COMMON = {
  comments: SLASHES,
  strings: any(TRIPLE, DOUBLE, CHARACTER),
  joints: /\?\.|::/,
  selves: ["this"],
  base: "super",
  functions: ["function", "constructor", "catch"],
}
const CLASSES = { ...COMMON, annotation: "before", hasImplicitSelf: true } as const

const script: Dialect = {
  ...COMMON,
  strings: any(DOUBLE, SINGLE, TEMPLATE, REGEX),
  interpolation: DOLLAR_BRACES,
  annotation: "colon",
  isDynamic: true,
  isStructural: true,
}
const kotlin: Dialect = {
  ...CLASSES,
  functions: ["fun", "def", "constructor", "catch"],
  annotation: "colon",
  interpolation: DOLLAR_BRACES,
}
const c: Dialect = { ...CLASSES, joints: /->|::/, hasOpenTypes: true }

export const DIALECTS: Readonly<Record<string, Dialect>> = {
  ...{ typescript: script, tsx: script, javascript: script, vue: script, svelte: script, astro: script },
  python: {
    ...COMMON,
    selves: ["self", "cls"],
    functions: ["def"],
    comments: HASH,
    strings: new RegExp(`[rRbBfF]{0,2}(?:${any(TRIPLE, /'''[\s\S]*?'''/, DOUBLE, SINGLE).source})`),
    interpolation: /\{(?<=^[rR]?[fF][\s\S]{1,2000})([^{}]*)\}/g,
    joints: /\./,
    annotation: "colon",
    assignsToDeclare: true,
    isDynamic: true,
    hasSquareGenerics: true,
  },
  go: {
    ...COMMON,
    strings: any(DOUBLE, CHARACTER, /`[^`]*`/),
    selves: [],
    functions: ["func"],
    annotation: "after",
    isStructural: true,
    hasSquareGenerics: true,
    hasLiterals: true,
  },
  rust: {
    ...COMMON,
    strings: any(/r#+"[\s\S]*?"#+/, LONG_DOUBLE, CHARACTER),
    // A lifetime says nothing of a type.
    comments: any(SLASHES, /'[a-z_]\w*\b(?!')/),
    joints: /::/,
    selves: ["self", "Self"],
    base: undefined,
    functions: ["fn"],
    hasTraits: true,
    annotation: "colon",
    hasLiterals: true,
    hasOpenTypes: true,
  },
  // An annotation may stand in the middle of a type.
  java: { ...CLASSES, comments: any(SLASHES, /@(?!interface)\w+/) },
  kotlin,
  scala: { ...kotlin, hasSquareGenerics: true, hasBareCalls: true },
  csharp: {
    ...CLASSES,
    base: "base",
    strings: any(TRIPLE, /\$?@\$?"(?:[^"]|"")*"/, new RegExp(`\\$?${DOUBLE.source}`), CHARACTER),
    interpolation: /\{(?<=^@?\$[\s\S]{1,2000})([^{}]*)\}/g,
  },
  dart: { ...CLASSES, strings: any(TRIPLE, /'''[\s\S]*?'''/, DOUBLE, SINGLE), interpolation: DOLLAR_BRACES },
  swift: {
    ...CLASSES,
    functions: ["func", "init"],
    selves: ["self", "Self"],
    annotation: "colon",
    interpolation: /\\\(((?:[^()]|\([^()]*\))*)\)/g,
    hasOpenTypes: true,
  },
  c,
  cpp: c,
  php: {
    selves: ["$this", "self", "static"],
    base: "parent",
    functions: ["function", "fn", "catch"],
    comments: any(SLASHES, HASH),
    strings: any(DOUBLE, SINGLE),
    interpolation: /\{(\$[^{}]*)\}/g,
    joints: /\??->|::|\\/,
    annotation: "before",
    assignsToDeclare: true,
    isDynamic: true,
  },
  ruby: {
    ...COMMON,
    selves: ["self"],
    functions: ["def"],
    comments: HASH,
    strings: any(DOUBLE, SINGLE, REGEX),
    interpolation: /#\{([^{}]*)\}/g,
    joints: /&\.|::/,
    annotation: "colon",
    assignsToDeclare: true,
    isDynamic: true,
    hasImplicitSelf: true,
    hasBareCalls: true,
    hasOpenTypes: true,
  },
}
