import * as Effect from "effect/Effect"
import { distance, fileOf, folderOf, stemOf } from "../basics/paths.ts"
import { isTest } from "../basics/purpose.ts"
import { type Codebase, distinctFiles, type FileEdge } from "./Codebase.ts"
import { familyOf } from "./families/index.ts"
import type { FileEdges } from "./file-edges.ts"

const TEST_AFFIX = /^test_|[._-](?:tests?|spec|test-d|tst|e2e|unittest)$|(?<=[a-z\d])(?:Tests?|Spec|IT)$|^tests?$/
const NAMED_BY_FOLDER = /^(?:index|__init__|mod|main|lib|)$/
const MOST_NAMESAKES = 3

/** What a file is about: `cart` for `cart.ts`, `cart/index.test.ts`, `test_cart.py` and `CartTest.java`. */
export function topicOf(path: string): string {
  const stem = stemOf(path).replace(TEST_AFFIX, "")
  const folder = () => fileOf(folderOf(path).replace(/\/(?:__tests__|tests?)$/, ""))
  return (NAMED_BY_FOLDER.test(stem) ? folder() : stem).toLowerCase().replace(/[-_]/g, "")
}

/** Tests and the files that they are about, linked by imports and by names. */
export function testEdgesOf(codebase: Codebase, files: FileEdges) {
  const withTopicOf = (path: string, tests: boolean): Array<string> => {
    const alike = codebase.paths.having(topicOf, topicOf(path))
    return alike.filter((other) => other !== path && isTest(other) === tests && familyOf(other) === familyOf(path))
  }

  /** Of all files with a test's topic, those that lie nearest to it. */
  const namesakes = (test: string): Array<string> => {
    const alike = familyOf(test) ? withTopicOf(test, false) : []
    const folders = new Set(folderOf(test).split("/"))
    const gap = (path: string): number =>
      Math.floor(distance(test, path) / 100) * 100 -
      folderOf(path)
        .split("/")
        .filter((it) => folders.has(it)).length
    const least = alike.reduce((least, path) => Math.min(least, gap(path)), Number.POSITIVE_INFINITY)
    const nearest = alike.filter((path) => gap(path) === least)
    const beside = nearest.filter((path) => folderOf(path) === folderOf(test))
    return beside.length > 0 ? beside : nearest.length <= MOST_NAMESAKES ? nearest : []
  }

  const ordered = (path: string, named: ReadonlyArray<string>, linked: ReadonlyArray<FileEdge>): Array<FileEdge> => {
    const topic = topicOf(path)
    const rank = (edge: FileEdge): number =>
      topicOf(edge.path) === topic ? 0 : topicOf(edge.path).includes(topic) ? 1 : 2
    const edges = distinctFiles([...named.map((path) => ({ path, guessed: true })), ...linked])
    return edges
      .map((edge) => ({ edge, order: rank(edge) * 1e6 + distance(path, edge.path) }))
      .sort((a, b) => a.order - b.order)
      .map(({ edge }) => edge)
  }

  return {
    tests: Effect.fnUntraced(function* (path: string) {
      const named = withTopicOf(path, true).filter((test) => namesakes(test).includes(path))
      const all = ordered(
        path,
        named,
        (yield* files.importers(path)).filter((edge) => isTest(edge.path)),
      )
      // Fixtures and set-up lie among tests too, and only their contents tell them apart.
      const unnamed = yield* codebase.symbolsOfAll(
        all.map((it) => it.path).filter((it) => !TEST_AFFIX.test(stemOf(it))),
      )
      const others = new Set(
        unnamed.flatMap(([path, { declarations }]) => (declarations.some((it) => it.role === "test") ? [] : path)),
      )
      return all.filter((edge) => !others.has(edge.path))
    }),
    subjects: (test: string) =>
      Effect.map(files.imports(test), (imports) =>
        ordered(
          test,
          namesakes(test),
          imports.filter((edge) => !isTest(edge.path)),
        ),
      ),
  }
}
