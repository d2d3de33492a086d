import { lstatSync } from "node:fs"
import type { Json, JsonObject } from "effect/Schema"
import type { Machine } from "../Machine.ts"
import * as Jsonc from "./Jsonc.ts"
import * as Receipt from "./Receipt.ts"
import * as TextFile from "./TextFile.ts"
import * as Toml from "./Toml.ts"

const BOM = "\uFEFF"

/** One file as it is being edited in memory. Nothing reaches the disk before `save`. */
export class EditedFile {
  readonly path: string
  /** Undefined stands for no file, here and in `text`. */
  readonly original: string | undefined
  /** Without its BOM. */
  text: string | undefined
  readonly #machine: Machine
  readonly #bom: string
  #receipt: Receipt.Receipt

  constructor(machine: Machine, path: string) {
    const content = TextFile.read(path)
    this.path = path
    this.#machine = machine
    this.#bom = content?.startsWith(BOM) ? BOM : ""
    this.original = this.text = content?.slice(this.#bom.length)
    this.#receipt = content === undefined ? Receipt.none : Receipt.load(machine, path)
    // Deleting a link would leave the entry in the file behind it.
    if (content !== undefined && lstatSync(path).isSymbolicLink()) this.#receipt = { file: "bare", ...this.#receipt }
  }

  setJson(path: Jsonc.Path, value: Json, skeleton: JsonObject = {}): void {
    const start = this.#startOf(skeleton)
    const empty = Jsonc.isEmpty(this.text ?? "")
    if (this.text !== undefined && (empty || this.text.startsWith(start))) {
      this.#receipt = { ...this.#receipt, file: empty ? "empty" : "bare" }
    }
    const { text, blanks } = Jsonc.set((empty ? start : "") + (this.text ?? ""), path, value)
    this.text = text
    if (!empty) this.#receipt = { ...this.#receipt, blanks: { ...this.#receipt.blanks, ...blanks } }
  }

  removeJson(path: Jsonc.Path, skeleton: JsonObject = {}): void {
    const start = this.#startOf(skeleton)
    const text = Jsonc.remove(this.text ?? "", path, this.#receipt.blanks)
    const wasOurs = this.#receipt.file === "empty" ? text.startsWith(start) : !this.#receipt.file && text === start
    this.#leave(wasOurs ? text.slice(start.length) : text)
  }

  setToml(path: ReadonlyArray<string>, table: JsonObject): void {
    if (this.text === "") this.#receipt = { ...this.#receipt, file: "empty" }
    this.text = Toml.set(this.text ?? "", path, table)
  }

  removeToml(path: ReadonlyArray<string>): void {
    this.#leave(Toml.remove(this.text ?? "", path))
  }

  /** `final` says that nothing of Solera's is left in the file. */
  save(final: boolean): void {
    // Clients rewrite their own settings while they run.
    const now = TextFile.read(this.path)
    if (now?.slice(this.#bom.length) !== this.original) throw new Error("another program changed it just now")
    if (this.text === undefined) TextFile.remove(this.path, [this.#machine.root, this.#machine.home])
    else TextFile.write(this.path, this.#bom + this.text)
    Receipt.save(this.#machine, this.path, final ? Receipt.none : this.#receipt)
  }

  #startOf(skeleton: JsonObject): string {
    const eol = this.text?.includes("\r\n") ? "\r\n" : "\n"
    return Jsonc.print(skeleton, "  ", eol) + eol
  }

  #leave(text: string): void {
    this.text = text === "" && this.#receipt.file === undefined ? undefined : text
  }
}
