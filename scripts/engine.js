// LadybugDB's build for browsers holds its WebAssembly in a string of 24 MB, which takes most of a second to load. The
// bundle ships it as a file.
import { readFileSync } from "node:fs"
import { runInNewContext } from "node:vm"

const NAME = "ladybug.wasm"

/** An esbuild plugin that takes the WebAssembly out of the script, and hands it to `emit` with its file's name. */
export const withWasmApart = (emit) => ({
  name: "ladybug",
  setup({ onLoad }) {
    onLoad({ filter: /@ladybugdb[\\/]wasm-core[\\/]sync[\\/]index\.js$/ }, ({ path }) => {
      const script = readFileSync(path, "utf8")
      const start = script.indexOf("return binaryDecode('")
      if (start < 0) throw new Error(`${path} no longer holds its WebAssembly where it did.`)
      const end = script.indexOf("\n", start)
      const decoder = /function binaryDecode\(bin\) \{[\s\S]*?return o;\s*\}/.exec(script)[0]
      emit(NAME, runInNewContext(`(() => { ${decoder}; ${script.slice(start, end)} })()`))
      const read = `return process.getBuiltinModule("node:fs").readFileSync(import.meta.dirname + "/${NAME}")`
      return { contents: script.slice(0, start) + read + script.slice(end) }
    })
  },
})
