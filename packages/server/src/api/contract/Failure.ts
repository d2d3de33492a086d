import { SoleraError } from "@solera/core"
import * as HttpApiSchema from "effect/http-api/HttpApiSchema"
import * as Schema from "effect/Schema"
import * as SchemaGetter from "effect/SchemaGetter"

export const Failure = Schema.Struct({
  error: Schema.Struct({ code: Schema.String, message: Schema.String, hint: Schema.String }),
})

const STATUS: Record<SoleraError["code"], number> = {
  usage: 400,
  unsafe: 422,
  stale: 409,
  setup: 500,
  storage: 500,
  failure: 500,
}

/** A `SoleraError` as a reply, once for each status. */
export const errors = [...new Set(Object.values(STATUS))].map((status) =>
  Failure.pipe(
    Schema.decodeTo(
      Schema.declare((error): error is SoleraError => error instanceof SoleraError && STATUS[error.code] === status),
      {
        decode: SchemaGetter.forbidden(() => "A failure is only ever written"),
        encode: SchemaGetter.transform(({ code, message, hint }) => ({ error: { code, message, hint } })),
      },
    ),
    HttpApiSchema.status(status),
  ),
)
