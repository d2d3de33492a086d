import { sendEvents } from "../model.js"

const namesOf = (tools = [], prefix = "") =>
  tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools, `${tool.name}.`) : `${prefix}${tool.name ?? tool.type}`))

export const responses = {
  parse(url, { instructions, input, tools }) {
    if (!url.endsWith("/responses")) return undefined
    const names = namesOf(tools ?? input.flatMap((item) => item.tools ?? []))
    const isAside = names.length === 0 || /CONTEXT CHECKPOINT COMPACTION/.test(JSON.stringify(input.at(-1)))
    return { system: [instructions, tools], messages: input, tools: names, isAside }
  },

  isOwn: ({ role, type }) => role === "assistant" || type === "function_call" || type === "custom_tool_call",

  send(response, { text, calls, usage, id }) {
    const items = [
      ...(text === undefined
        ? []
        : [{ type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] }]),
      ...calls.map(({ id: call_id, name, namespace, input }) =>
        typeof input === "string"
          ? { type: "custom_tool_call", call_id, name, input }
          : { type: "function_call", call_id, name, namespace, arguments: JSON.stringify(input) },
      ),
    ]
    const input_tokens = usage.input + usage.cacheRead
    const counts = {
      input_tokens,
      input_tokens_details: { cached_tokens: usage.cacheRead },
      output_tokens: usage.output,
      total_tokens: input_tokens + usage.output,
    }
    sendEvents(response, [
      { type: "response.created", response: { id: `resp_${id}` } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: `resp_${id}`, usage: counts } },
    ])
  },
}
