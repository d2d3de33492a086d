import * as Schema from "effect/Schema"

/** Lines about code that are not its text, such as an outline or a map. They are never taken as held. */
export const Summary = Schema.Struct({ title: Schema.String, lines: Schema.Array(Schema.String) })
export type Summary = typeof Summary.Type
