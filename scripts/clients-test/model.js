// A model on loopback that does as a script says, and keeps the requests that it got.
import { once } from "node:events"
import { createServer } from "node:http"
import { json } from "node:stream/consumers"

/** What every answer claims to have cost. */
export const USAGE = { input: 100, cacheRead: 1000, output: 10 }

/** Gemini CLI keeps a summary only in this form, and the others take any. */
const SUMMARY = "<state_snapshot>Some work was done.</state_snapshot>"

const stringsIn = (value) =>
  typeof value === "string" ? [value] : typeof value === "object" ? Object.values(value ?? {}).flatMap(stringsIn) : []

/**
 * `respond` gets each request of an agent's loop: `all` is its whole text, `fresh` what follows the model's last
 * message, `prompts` what the user and hooks wrote, and `tools` their names. It answers with a text, or with calls.
 * `failure` rejects with the first error that it throws.
 */
export async function startModel(protocol, respond) {
  const failure = Promise.withResolvers()
  failure.promise.catch(() => {})
  let calls = 0

  async function answer(incoming, response) {
    const body = incoming.method === "POST" ? await json(incoming) : undefined
    const parsed = body && protocol.parse(incoming.url, body)
    if (parsed === undefined) return void response.writeHead(404).end()
    const { system, messages, tools, isAside } = parsed
    const request = {
      all: stringsIn([system, messages]).join("\n"),
      fresh: stringsIn(messages.slice(messages.findLastIndex(protocol.isOwn) + 1)).join("\n"),
      prompts: stringsIn(messages.filter((message) => !protocol.isOwn(message))).join("\n"),
      tools,
    }
    const reply = isAside ? SUMMARY : await respond(request)
    const { text, tokens = USAGE.input } = typeof reply === "string" ? { text: reply } : reply
    const made = [reply].flat().flatMap((call) => (call.name ? { ...call, id: `call_${++calls}` } : []))
    protocol.send(response, { text, calls: made, usage: { ...USAGE, input: tokens }, id: ++calls }, incoming.url, body)
  }

  const server = createServer((incoming, response) =>
    answer(incoming, response).catch((error) => {
      failure.reject(error)
      response.writeHead(400).end()
    }),
  )
  await once(server.listen(0, "127.0.0.1"), "listening")
  return { url: `http://127.0.0.1:${server.address().port}`, failure: failure.promise, close: () => server.close() }
}

/** Server-sent events, each named by its `type` if it has one. */
export function sendEvents(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" })
  response.end(events.map((it) => `${it.type ? `event: ${it.type}\n` : ""}data: ${JSON.stringify(it)}\n\n`).join(""))
}
