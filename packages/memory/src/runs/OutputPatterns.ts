// How test runners and compilers write. Each pattern is tried on a trimmed line without colours.

/** The name of a test that failed. */
export const FAILED_TEST: Readonly<Record<string, RegExp>> = {
  tap: /^not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(.+)/,
  node: /^✖ (.+) \([\d.]+ms\)$/,
  "vitest's list": /^× (.+?)(?: \d+ms)?$/,
  vitest: /^FAIL +(?:\|.*?\| )?\S+ > (.+)/,
  "jest's list": /^✕ (.+?)(?: \([\d.]+ m?s\))?$/,
  jest: /^● (?!Console$|Test suite failed|.*(?:Error|Warning):?$)(.+)/,
  pytest: /^(?:FAILED|ERROR) \S+?::([^\s[]+(?:\[.*?\])?)(?: - .*)?$/,
  unittest: /^(?:FAIL|ERROR): (\w+) \(/,
  go: /^--- FAIL: (\S+)/,
  cargo: /^test (.+?)(?: - should panic)? \.\.\. FAILED/,
  "cargo -q": /^(\S+) --- FAILED$/,
  rspec: /^rspec \S+ # (.+)/,
  gradle: /^(\S+ > .+) FAILED$/,
  maven: /^\[ERROR\] (\S+) .*<<< (?:FAILURE|ERROR)!$/,
  dotnet: /^Failed (\S+) \[/,
}

/** Mocha, PHPUnit and Playwright number their failures, as any program may number its lines. */
export const NUMBERED = /^(\d+)\) (.+?):?$/
export const NUMBERED_SUMMARY = /^\d+ fail(?:ing|ed)\b|^There w(?:as|ere) \d+ (?:failure|error)/

/** A group of tests in Node's runner, which is said to fail when one of them does. */
export const SUITE = /^▶ (.+)/
export const WAS_SUITE = /^failureType: 'subtestsFailed'/

/** Logs, warnings and tests that are allowed to fail. They go on until a failed test or `ASIDE_END`. */
export const ASIDE =
  /^std(?:out|err) \| |^● Console$|^console\.\w+$|^=+ warnings summary|^warning(?:\[\w+\])?: |^⚠ |# TODO\b/
export const ASIDE_END =
  /^FAIL |^● Test suite failed|^=+ \w|^error(?:\[\w+\])?: |^(?:---- .* ----|running \d+ tests?)$|^test at /

/** Go names files without their folder, and then the package that they are of. */
export const GO_PACKAGE = /^(?:ok|FAIL)\s+([\w./-]+)\s+(?:[\d.]+s|\(cached\))/
export const GO_TEST = /^=== (?:RUN|NAME|CONT) +(\S+)|^--- (?:PASS|FAIL|SKIP): (\S+)/

/** The first line of what a failed assertion, an exception or a compiler says. */
export const MESSAGE =
  /^(?:[\w.$]*(?:Error|Exception|Failure)(?: \[\w+\])?: |error: (?!test failed|could not compile)|error\[\w+\]: |Error: |E {3}|panic: |thread '.*' .*panicked at |\w+_test\.go:\d+: ?|expect\(|Failure\/Error: |Failed asserting |Assert\.\w+\(\) Failure|.*\berror TS\d+: )/
/** A stack, a code frame, a rule or the runner's own fields follow the message. */
export const MESSAGE_END =
  /^(?:at |❯ |>? ?\d+ ?\||(?:code|stack|name|operator|generatedMessage): |stack backtrace|note: run with|goroutine \d|Test: |# |FAIL\b|exit status|[⎯=_─-]{3}|\S+\.py:\d+: |\.\.\.$)/

/** A path and a line number. */
export const PLACES: ReadonlyArray<RegExp> = [
  /File "([^"]+)", line (\d+)/g,
  // A path may hold spaces where it is absolute, or where tsc begins a line with it.
  /(?:^|[ ('"])((?:file:\/\/|[A-Za-z]:)?[\\/][^:'"]*\.\w+):(?:line )?(\d+)/g,
  /^([^:'"]+\.\w+)[(:](\d+)[,:]\d+(?:\):| -) error /g,
  // A folder may be in brackets, as in `app/(shop)/page.tsx`.
  /(?:^|[\s('"[])((?:[^\s:()'"]|\([\w.-]+\)(?=\/))+\.\w+)(?::\[?|\()(\d+)/g,
]
export const FOREIGN = /node_modules|site-packages|^node:/
