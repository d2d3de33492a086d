import * as HttpApiEndpoint from "effect/http-api/HttpApiEndpoint"
import * as OpenApi from "effect/http-api/OpenApi"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import { errors } from "./Failure.ts"

/** Later releases may add fields to a reply, so a generated client must not refuse those that it does not know. */
const extensible = (responses: unknown): unknown =>
  JSON.parse(JSON.stringify(responses), (key, value) =>
    key === "additionalProperties" && value === false ? undefined : value,
  )

/** With their own types and bounds, where Effect would show the text that they are read from. */
const parametersOf = (query: Schema.Struct.Fields) =>
  Object.entries(query).map(([name, field]) => ({
    name,
    in: "query",
    required: !SchemaAST.isOptional(field.ast),
    schema: Schema.toJsonSchemaDocument(field).schema,
  }))

const documented = (name: string, summary: string, query: Schema.Struct.Fields = {}) =>
  OpenApi.annotations({
    // Generated clients name their methods by it: `getGraphNode` for `GET /graph/node`.
    identifier: name.toLowerCase().replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    transform: (operation) => ({
      ...operation,
      security: [{ token: [] }],
      parameters: parametersOf(query),
      responses: extensible(operation.responses),
    }),
  })

interface Shape<Input, Output> {
  readonly summary: string
  readonly input: Input
  readonly output: Output
}

export const get = <Path extends `/${string}`, Input extends Schema.Struct.Fields, Output extends Schema.Struct.Fields>(
  path: Path,
  { summary, input, output }: Shape<Input, Output>,
) =>
  HttpApiEndpoint.get(`GET ${path}`, path, {
    query: Schema.Struct(input),
    success: Schema.Struct(output),
    error: errors,
  }).annotateMerge(documented(`GET ${path}`, summary, input))

export const post = <
  Path extends `/${string}`,
  Input extends Schema.Struct.Fields,
  Output extends Schema.Struct.Fields,
>(
  path: Path,
  { summary, input, output }: Shape<Input, Output>,
) =>
  HttpApiEndpoint.post(`POST ${path}`, path, {
    payload: Schema.Struct(input),
    success: Schema.Struct(output),
    error: errors,
  }).annotateMerge(documented(`POST ${path}`, summary))
