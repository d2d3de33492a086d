import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"

export const worktree = Schema.optional(
  Schema.String.annotate({
    description: "Git's name for a linked worktree, or empty for the main one (default: where the server started)",
  }),
)

/** A field of a reply that is left out when it is undefined. `Schema.optional` would write `null`. */
export const optional = <T>(schema: Schema.Codec<T>) =>
  Schema.optionalKey(schema).pipe(
    Schema.decodeTo(Schema.optional(schema), {
      decode: SchemaGetter.passthroughSubtype(),
      encode: SchemaGetter.transformOptional<T, T | undefined>(Option.flatMap(Option.fromUndefinedOr)),
    }),
  )

/** First and last line, 1-based and inclusive. */
export const Lines = Schema.Tuple([Schema.Int, Schema.Int])

export const Strings = Schema.Array(Schema.String)
