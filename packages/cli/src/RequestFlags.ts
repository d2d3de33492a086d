import { resolve } from "node:path"
import type { SoleraError } from "@solera/core"
import { checked } from "@solera/core/internal"
import * as Argument from "effect/cli/Argument"
import * as Flag from "effect/cli/Flag"
import type * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import type * as Schema from "effect/Schema"
import * as AST from "effect/SchemaAST"
import { many, maybe, splitAtCommas, toggle } from "./Flags.ts"

/** A field's flag is its name in kebab case, but for these. */
const NAMES: Readonly<Record<string, string>> = {
  ...{ files: "file", symbols: "symbol", tests: "test", risks: "risk", globs: "glob", tags: "tag", anchors: "anchor" },
  ...{ sessionId: "session", pattern: "exact", name: "as", framework: "test-framework" },
}

/** Lists whose members hold no comma, so that one flag may give several. */
const COMMA_LISTS = ["risks", "tags", "restore", "featureFlags"]

/** Fields that a command reads from standard input when they are `-`. */
const PIPED = ["task", "diff"]

/** What an optional field holds when it is given. */
const givenType = ({ ast }: Schema.Constraint): AST.AST =>
  AST.isOptional(ast) && AST.isUnion(ast) ? (ast.types[0] ?? ast) : ast

const descriptionOf = (field: Schema.Constraint): string => AST.resolveDescription(givenType(field)) ?? ""

function flagOf(field: Schema.Constraint, key: string): Flag.Flag<unknown> {
  const name = NAMES[key] ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  const [type, description] = [givenType(field), descriptionOf(field)]
  if (AST.isBoolean(type)) return toggle(name, description)
  if (AST.isArrays(type))
    // A list that is left out is not an empty one, which would clear what a note has.
    return Flag.map(many(name, description), (all) =>
      all.length === 0 ? undefined : COMMA_LISTS.includes(key) ? splitAtCommas(all) : all,
    )
  if (AST.isNumber(type)) {
    const isWhole = type.checks?.some(({ annotations }) => annotations?.representation?.id === "effect/schema/isInt")
    return maybe(isWhole ? Flag.Int(name) : Flag.Finite(name), description)
  }
  if (AST.isUnion(type) && type.types.every(AST.isLiteral))
    return maybe(
      Flag.Literals(
        name,
        type.types.map(({ literal }) => String(literal)),
      ),
      description,
    )
  return maybe(Flag.String(name), PIPED.includes(key) ? `${description}; - reads standard input` : description)
}

/** One flag for each field of a request, but for `cwd`, which `--repo` gives, and those that are taken another way. */
export const flagsOf = <Key extends string>(
  request: { readonly fields: Readonly<Record<Key, Schema.Constraint>> },
  except: ReadonlyArray<NoInfer<Key>> = [],
): Readonly<Record<string, Flag.Flag<unknown>>> =>
  Record.map(
    Record.filter(request.fields, (_, key) => key !== "cwd" && !except.includes(key)),
    flagOf,
  )

/** A field as a positional argument. */
export const argumentOf = (name: string, field: Schema.Constraint, more = ""): Argument.Argument<string> =>
  Argument.withDescription(Argument.String(name), descriptionOf(field) + more)

/** The request that these values make, in the worktree of `--repo`. */
export const requestOf = <S extends Schema.Decoder<unknown>>(
  request: S,
  given: object,
  repo: string | undefined,
): Effect.Effect<S["Type"], SoleraError> => checked(request, { ...given, cwd: resolve(repo ?? ".") })
