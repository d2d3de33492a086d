import { existsSync } from "node:fs"
import { readFile } from "node:fs/promises"
import { createRequire } from "node:module"
import { join } from "node:path"
import { setFlagsFromString } from "node:v8"
import { Language, type Node, Parser } from "web-tree-sitter"
import type { Grammar } from "./Grammar.ts"
import { checkpoint } from "./heap.ts"

// Node's types leave these to the DOM's.
declare const WebAssembly: {
  readonly Memory: new (pages: { initial: number; maximum: number }) => { readonly buffer: ArrayBuffer }
  readonly RuntimeError: new () => Error
  readonly compile: (bytes: Uint8Array) => Promise<object>
}

const MOST_PARSE_MILLISECONDS = 3000

/**
 * From 32 to 384 MB. Recovery from syntax errors can fill any heap, cannot be interrupted, and frees nothing when it
 * fails. The runtime starts only once in a thread, so its heap is put back as it was when the last grammar had loaded.
 */
const heap = new WebAssembly.Memory({ initial: 512, maximum: 6144 })
let restoreHeap = (): void => {}
let ready: Promise<void> | undefined

/** Beside the bundle, or else in the installed package. */
function locate(folder: string, file: string): string {
  const bundled = join(import.meta.dirname, file)
  return existsSync(bundled) ? bundled : createRequire(import.meta.url).resolve(`${folder}/${file}`)
}

/**
 * The parsers and trees of work that has not ended well. They are never let go of, since their finalizers would free
 * addresses of a heap that has been put back.
 */
const unfinished = new Set<object | null>()

function withTree<A>(language: Language, text: string, read: (root: Node) => A): A {
  const deadline = performance.now() + MOST_PARSE_MILLISECONDS
  const parser = new Parser().setLanguage(language)
  let tree: ReturnType<Parser["parse"]> = null
  unfinished.add(parser)
  try {
    tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline })
    unfinished.add(tree)
    if (tree === null) throw new Error("Parsing took too long")
    return read(tree.rootNode)
  } finally {
    tree?.delete()
    parser.delete()
    for (const done of [parser, tree]) unfinished.delete(done)
  }
}

/** The function that it gives throws when a text takes too much time or memory. The tree lives only during `read`. */
export async function loadParser({ wasm, isSmall }: Grammar): Promise<<A>(text: string, read: (root: Node) => A) => A> {
  // V8's optimising compiler takes gigabytes and seconds over a large grammar, and the process cannot exit meanwhile.
  const stopOptimising = () => isSmall || setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering")
  stopOptimising()
  const locateFile = () => locate("web-tree-sitter", "web-tree-sitter.wasm")
  ready ??= Parser.init({ wasmMemory: heap, locateFile, printErr: () => {} })
  const bytes = await readFile(locate("@cursorless/tree-sitter-wasms/out", `tree-sitter-${wasm}.wasm`))
  const [module] = await Promise.all([WebAssembly.compile(bytes), ready])
  const language = Language.loadSync(module)
  restoreHeap = checkpoint(heap)
  return (text, read) => {
    // Functions are compiled as they are first called, and a model may have turned it on again since.
    stopOptimising()
    try {
      return withTree(language, text, read)
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) restoreHeap()
      throw error
    }
  }
}
