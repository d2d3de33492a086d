import { oneLine } from "@solera/core/internal"
import * as Library from "@solera/model/internal/library"
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { common } from "../../Flags.ts"
import { show, table } from "../../Output.ts"
import { megabytes, modelMeant, pullAndTurnOn, pulled, turnOn } from "./Choosing.ts"

const { json } = common
const nameOf = (description: string) => Argument.String("name").pipe(Argument.withDescription(description))

const describe = ({ model }: { readonly model: Library.Model | null }): string =>
  model
    ? `Search by meaning is on, with ${oneLine(model.name)}.\nVectors fill in the background; \`solera sync\` waits for them.`
    : "Search by meaning is off."

const pull = Command.make(
  "pull",
  {
    name: nameOf(`OWNER/MODEL on the Hugging Face hub (default: ${Library.DEFAULT.name})`).pipe(
      Argument.withDefault(Library.DEFAULT.name),
    ),
    json,
  },
  ({ name, json }) => Effect.flatMap(pullAndTurnOn(name), (model) => show(json, { model }, describe)),
).pipe(Command.withDescription("Download a model, check it, and turn it on for this user"))

const use = Command.make(
  "use",
  { name: nameOf("A pulled model's name, a folder, or `none`"), json },
  ({ name, json }) =>
    modelMeant(name).pipe(
      Effect.flatMap(turnOn),
      Effect.flatMap((model) => show(json, { model }, describe)),
    ),
).pipe(Command.withDescription("Turn a model on for this user, or turn search by meaning off"))

const list = Command.make(
  "list",
  { json },
  Effect.fnUntraced(function* ({ json }) {
    const [model = null, models] = [yield* Library.current(process.env), yield* Library.list(process.env)]
    const rows = models.map(({ name, folder, bytes, complete }) => {
      const state = !complete ? "incomplete" : folder === model?.folder ? "on" : "off"
      return [name, state, megabytes(bytes), folder]
    })
    if (model && !models.some(({ folder }) => folder === model.folder)) rows.push([model.name, "on", "", model.folder])
    const none = "There is no model. `solera model pull` gets one."
    yield* show(json, { model, models }, () => table(["model", "state", "size", "folder"], rows, none))
  }),
).pipe(Command.withDescription("List the models on this machine, and which one is on"))

const remove = Command.make(
  "remove",
  { name: nameOf("A pulled model's name"), json },
  Effect.fnUntraced(function* ({ name, json }) {
    const removed = yield* pulled(name)
    yield* Library.remove(removed, process.env)
    yield* show(json, { removed }, () => `Removed ${oneLine(removed.name)} (${megabytes(removed.bytes)}).`)
  }),
).pipe(Command.withDescription("Delete a pulled model, and turn it off if it is on"))

const model = Command.make("model").pipe(
  Command.withDescription("Search by meaning, with a model on this machine"),
  Command.withSubcommands([pull, list, use, remove]),
)

export const commands = [model] as const
