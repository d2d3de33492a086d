import { SoleraError } from "@solera/core"
import { checked } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"

export interface ToolReply {
  /** The one text block that the model gets. */
  readonly text: string
  /** To run once the reply is written to the client. */
  readonly confirm?: Effect.Effect<void> | undefined
  /** To run if the client threw a written reply away. */
  readonly retract?: Effect.Effect<void> | undefined
}

export interface Annotations {
  readonly readOnlyHint?: boolean
  readonly destructiveHint?: boolean
  readonly idempotentHint?: boolean
  readonly openWorldHint?: boolean
}

/** A tool as a plain value, tied to no SDK and no transport. `R` is the services that it needs. */
export interface Tool<R> {
  readonly name: string
  readonly description: string
  readonly inputSchema: { readonly type: "object"; readonly [keyword: string]: Schema.Json }
  readonly annotations: Annotations
  /** Checks the arguments, then runs. */
  readonly call: (input: unknown) => Effect.Effect<ToolReply, SoleraError, R>
}

export interface Toolkit<R> {
  readonly name: string
  readonly tools: ReadonlyArray<Tool<R>>
}

// The keywords that every client passes on. Bounds are still checked on each call, where they cost no tokens.
const KEYWORDS = ["description", "enum", "required"]

/** Cuts a JSON Schema down to one plain `type` a field. Of a union, the first member is shown. */
const portable = (schema: unknown): Schema.JsonObject => {
  if (!Predicate.isObject(schema)) return {}
  const parts = [schema.allOf, Array.isArray(schema.anyOf) ? schema.anyOf.slice(0, 1) : []].flat()
  const { type, items, properties } = schema
  return Object.assign(
    {},
    ...parts.map(portable),
    typeof type === "string" && { type: type === "integer" ? "number" : type },
    items !== undefined && { items: portable(items) },
    Predicate.isObject(properties) && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, portable(field)])),
    },
    Object.fromEntries(Object.entries(schema).filter(([keyword]) => KEYWORDS.includes(keyword))),
  )
}

/** Mends what models often write: null for a field that they mean to leave out, and one string for a list. */
const mended = (value: unknown, schema: unknown): unknown => {
  if (!Predicate.isObject(schema)) return value
  if (schema.type === "array" && typeof value === "string") return [value]
  if (Array.isArray(value)) return value.map((member) => mended(member, schema.items))
  const { properties } = schema
  if (!Predicate.isObject(value) || !Predicate.isObject(properties)) return value
  const given = Object.entries(value).filter(([, field]) => field !== null)
  return Object.fromEntries(given.map(([name, field]) => [name, mended(field, properties[name])]))
}

const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || value === "" || (Array.isArray(value) && value.length === 0)

/** Gives each field its own name. An alias that disagrees with its field is left in, and so is refused. */
const renamed = (input: unknown, aliases: Readonly<Record<string, string>>): unknown => {
  if (!Predicate.isObject(input)) return input
  const fields: Record<string, unknown> = { ...input }
  for (const [alias, name] of Object.entries(aliases)) {
    if (isBlank(fields[alias]) || fields[alias] === fields[name]) delete fields[alias]
    else if (isBlank(fields[name])) {
      fields[name] = fields[alias]
      delete fields[alias]
    }
  }
  return fields
}

type Definition<S extends Schema.Decoder<unknown>, R> = Parameters<typeof tool<S, R>>[0]

/** `list` makes the fields that are shown out of all that are accepted. */
function define<S extends Schema.Decoder<unknown>, R>(
  { input, run, aliases = {}, name, description, annotations }: Definition<S, R>,
  list: (accepted: Readonly<Record<string, Schema.JsonObject>>) => Schema.JsonObject,
  prepare: (given: unknown) => unknown = (given) => given,
): Tool<R> {
  let converted: Schema.JsonObject | undefined
  const accepted = (): Schema.JsonObject => {
    converted ??= portable(Schema.toJsonSchemaDocument(input).schema)
    return converted
  }
  const acceptedFields = (): Readonly<Record<string, Schema.JsonObject>> => {
    const { properties } = accepted()
    return Record.map(Predicate.isObject(properties) ? properties : {}, portable)
  }
  /** Names the listed fields, and those of the others that were given, so that none of these seems unknown. */
  const withFields = ({ code, message }: SoleraError, given: unknown): SoleraError => {
    const used = Object.keys(acceptedFields()).filter((field) => Predicate.hasProperty(given, field))
    const fields = [...new Set([...Object.keys(list(acceptedFields())), ...used])].join(", ") || "no arguments"
    return new SoleraError({ code, message, hint: `${name} takes ${fields}.` })
  }
  return {
    ...{ name, description, annotations },
    get inputSchema(): Tool<R>["inputSchema"] {
      return { ...accepted(), type: "object", properties: list(acceptedFields()) }
    },
    call: (given) =>
      checked(input, mended(prepare(renamed(given ?? {}, aliases)), accepted())).pipe(
        Effect.mapError((error) => withFields(error, given)),
        Effect.flatMap(run),
      ),
  }
}

export const tool = <S extends Schema.Decoder<unknown>, R>(definition: {
  readonly name: string
  readonly description: string
  readonly input: S
  /** Fields that are accepted but not listed, since a listing costs tokens on every model call. */
  readonly unlisted?: ReadonlyArray<string> | undefined
  /** Other names that models try for a field, each with the field that it stands for. */
  readonly aliases?: Readonly<Record<string, string>> | undefined
  readonly annotations: Annotations
  readonly run: (input: S["Type"]) => Effect.Effect<ToolReply, SoleraError, R>
}): Tool<R> => define(definition, (fields) => Record.filter(fields, (_, name) => !definition.unlisted?.includes(name)))

/** Some models fill in every field, with an empty text or list where they mean none. */
const withoutBlanks = (given: unknown): unknown =>
  Predicate.isObject(given) ? Record.filter(given, (value) => !isBlank(value)) : given

/** A tool that accepts all the fields of a request, and lists only some: `listed` has the words for each. */
export const requestTool = <S extends Schema.Decoder<unknown>, R>(
  definition: Omit<Definition<S, R>, "unlisted"> & { readonly listed: { readonly [K in keyof S["Type"]]?: string } },
): Tool<R> =>
  define(
    definition,
    (fields) =>
      Object.fromEntries(
        Object.entries(definition.listed).map(([name, words]) => [
          name,
          { ...fields[name], description: String(words) },
        ]),
      ),
    withoutBlanks,
  )
