import { stripVTControlCharacters } from "node:util"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Mask } from "../Alias.ts"
import { shortened } from "../notes/Text.ts"
import * as Patterns from "./OutputPatterns.ts"

const LONGEST_LINE = 2000
const MOST_TESTS = 20
const MOST_MENTIONS = 500
const MOST_SUITES = 5000
const MOST_MESSAGES = 3
const MESSAGE_LINES = 12
const LONGEST_MESSAGE = 500

interface Mention {
  path: string
  readonly line: number
  /** The Go test that wrote it. */
  readonly test: string | undefined
}

/** The rank of what logs and warnings mention. After a failed test's name it is 0, and before any it is 1. */
const ASIDE = 2

const readGoEvent = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Struct({ Output: Schema.String })))

/** `go test -json` wraps each line. */
const unwrapped = (line: string): string =>
  line.startsWith('{"Time":') ? (Option.getOrUndefined(readGoEvent(line))?.Output ?? "") : line

/** Takes test names, failure messages and source locations from output as it passes, and keeps nothing else of it. */
export class FailureParser {
  readonly #mask: Mask
  readonly #tests = new Set<string>()
  readonly #suites = new Set<string>()
  readonly #numbered = new Map<string, string>()
  #areNumberedTests = false
  /** By rank, and then by place. */
  readonly #mentions = [0, 1, ASIDE].map(() => new Map<string, Mention>())
  #goTest: string | undefined
  /** The lines of each, not masked yet, and whether it came after a failed test's name. */
  #messages: Array<{ readonly lines: Array<string>; readonly test: string | undefined; readonly rank: number }> = []

  constructor(mask: Mask) {
    this.#mask = mask
  }

  /** A reader for one stream. Call it with nothing when the stream ends. */
  reader(): (chunk?: Uint8Array) => void {
    const decoder = new TextDecoder()
    let [rest, isAside] = ["", false]
    let message: Array<string> | undefined
    return (chunk) => {
      const lines = (rest + decoder.decode(chunk, { stream: chunk !== undefined })).split(/[\r\n]/)
      rest = chunk === undefined ? "" : (lines.pop() ?? "").slice(0, LONGEST_LINE + 1)
      for (const raw of lines) {
        if (raw.length > LONGEST_LINE) continue
        const line = stripVTControlCharacters(unwrapped(raw)).trim()
        const isFailure = this.#readNames(line)
        isAside = !isFailure && (Patterns.ASIDE.test(line) || (isAside && !Patterns.ASIDE_END.test(line)))
        this.#readGo(line)
        const rank = isAside ? ASIDE : this.#tests.size > 0 || this.#areNumberedTests ? 0 : 1
        this.#readPlaces(line, rank)
        message = isFailure || isAside ? undefined : this.#readMessage(line, message, rank)
      }
    }
  }

  /** Masked before it is cut, or half a secret would pass. */
  #kept(name: string): string {
    return this.#mask(name).slice(0, 200).toWellFormed()
  }

  /** Whether the line names a failed test. */
  #readNames(line: string): boolean {
    const [, number, entry] = line.match(Patterns.NUMBERED) ?? []
    if (number && entry && !this.#numbered.has(number) && this.#numbered.size < MOST_TESTS)
      this.#numbered.set(number, this.#kept(entry))
    this.#areNumberedTests ||= Patterns.NUMBERED_SUMMARY.test(line)
    const suite = Patterns.WAS_SUITE.test(line) ? [...this.#tests].at(-1) : line.match(Patterns.SUITE)?.[1]
    if (suite !== undefined && this.#suites.size < MOST_SUITES) this.#suites.add(this.#kept(suite))
    for (const pattern of Object.values(Patterns.FAILED_TEST)) {
      const name = line.match(pattern)?.[1]
      if (name === undefined) continue
      if (this.#tests.size < MOST_MENTIONS) this.#tests.add(this.#kept(name))
      return true
    }
    return false
  }

  /** Gives the message that the next line may go on with. */
  #readMessage(line: string, open: Array<string> | undefined, rank: number): Array<string> | undefined {
    if (open !== undefined) {
      if (Patterns.MESSAGE_END.test(line) || open.length >= MESSAGE_LINES) return undefined
      if (line !== "") open.push(line)
      return open
    }
    if (!Patterns.MESSAGE.test(line) || this.#messages.length >= MOST_MENTIONS) return undefined
    const lines = [line]
    this.#messages.push({ lines, test: this.#goTest, rank })
    return lines
  }

  #readGo(line: string): void {
    const [, running, ended] = line.match(Patterns.GO_TEST) ?? []
    this.#goTest = running ?? ended ?? this.#goTest
    const passed = line.startsWith("--- FAIL") ? undefined : ended
    const folder = line.match(Patterns.GO_PACKAGE)?.[1]
    if (passed === undefined && folder === undefined) return
    if (passed !== undefined) this.#messages = this.#messages.filter(({ test }) => test !== passed)
    for (const mentions of this.#mentions) {
      for (const [key, mention] of mentions) {
        if (passed !== undefined && mention.test === passed) mentions.delete(key)
        if (folder !== undefined && /^[^/]+\.go$/.test(mention.path)) mention.path = `${folder}/${mention.path}`
      }
    }
  }

  #readPlaces(text: string, rank: number): void {
    const [mentions, test] = [this.#mentions[rank], this.#goTest]
    if (mentions === undefined || mentions.size >= MOST_MENTIONS || !/[:(]\[?\d|line \d/.test(text)) return
    for (const [, path = "", line] of Patterns.PLACES.flatMap((pattern) => [...text.matchAll(pattern)]))
      if (!Patterns.FOREIGN.test(path)) mentions.set(`${path}:${line} ${test}`, { path, line: Number(line), test })
  }

  /** Of a test that is named twice, with and without its suite, the longer name; and no suite that only holds one. */
  get tests(): ReadonlyArray<string> {
    if (this.#tests.size === 0) return this.#areNumberedTests ? [...this.#numbered.values()] : []
    const all = [...this.#tests]
    const isPartOf = (name: string, other: string): boolean =>
      other.endsWith(` > ${name}`) || other.endsWith(` › ${name}`) || other.startsWith(`${name}/`)
    const tests = all.filter((name) => !this.#suites.has(name) && !all.some((other) => isPartOf(name, other)))
    return (tests.length > 0 ? tests : all).slice(0, MOST_TESTS)
  }

  /** What the first few failures said. Each is masked whole before it is cut, since a secret may span lines. */
  get messages(): ReadonlyArray<string> {
    const texts = this.#messages
      .toSorted((a, b) => a.rank - b.rank)
      .slice(0, MOST_TESTS)
      .map(({ lines }) =>
        this.#mask(
          lines
            .map((line) => line.replace(/^E {3,}|^error: \|-$/, ""))
            .join("\n")
            .trim(),
        ),
      )
    return [...new Set(texts.filter(Boolean).map((text) => shortened(text, LONGEST_MESSAGE)))].slice(0, MOST_MESSAGES)
  }

  /** Most telling first. Those in logs and warnings count only when there is no other. */
  get mentions(): ReadonlyArray<readonly [path: string, line: number]> {
    const [after = [], before = [], asides = []] = this.#mentions.map((mentions) => [...mentions.values()])
    const telling = [...after, ...before]
    return (telling.length > 0 ? telling : asides).map(({ path, line }) => [path, line])
  }
}
