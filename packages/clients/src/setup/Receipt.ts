import { createHash } from "node:crypto"
import { join } from "node:path"
import { userFolder } from "@solera/text/internal/user-folders"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Machine } from "../Machine.ts"
import * as TextFile from "./TextFile.ts"

/**
 * What an install filled in that an uninstall could not tell from the file: a file or a container that was there but
 * empty. It holds none of the file's content. Without it, an uninstall takes the empty parts away too.
 */
const Receipt = Schema.Struct({
  version: Schema.Literal(1),
  /** `empty`: the file had no value in it. `bare`: it had just what a new file starts from. */
  file: Schema.optionalKey(Schema.Literals(["empty", "bare"])),
  blanks: Schema.Record(Schema.String, Schema.String),
})
export type Receipt = typeof Receipt.Type

export const none: Receipt = { version: 1, blanks: {} }

const pathFor = (machine: Machine, file: string): string =>
  join(userFolder("state", machine), "receipts", `${createHash("sha256").update(file).digest("hex").slice(0, 16)}.json`)

export const load = (machine: Machine, file: string): Receipt =>
  Option.liftThrowable(TextFile.read)(pathFor(machine, file)).pipe(
    Option.flatMap(Schema.decodeUnknownOption(Schema.fromJsonString(Receipt))),
    Option.getOrElse(() => none),
  )

/** Never fails: a receipt that is lost costs only an empty pair of braces. */
export const save = (machine: Machine, file: string, receipt: Receipt): void => {
  const path = pathFor(machine, file)
  const isNone = receipt.file === undefined && Object.keys(receipt.blanks).length === 0
  Option.liftThrowable(() =>
    isNone ? TextFile.remove(path, [machine.home]) : TextFile.write(path, JSON.stringify(receipt)),
  )()
}
