import { sendEvents } from "../model.js"

const ASKS_FOR_SUMMARY = /create a detailed summary of the conversation/

export const anthropic = {
  parse: (url, { system, messages, tools = [] }) =>
    /\/messages(\?|$)/.test(url)
      ? {
          system,
          messages,
          tools: tools.map(({ name }) => name),
          isAside: tools.length === 0 || ASKS_FOR_SUMMARY.test(JSON.stringify(messages.slice(-2))),
        }
      : undefined,

  isOwn: ({ role }) => role === "assistant",

  send(response, { text, calls, usage, id }, _url, { model }) {
    const blocks = [
      ...(text === undefined
        ? []
        : [
            [
              { type: "text", text: "" },
              { type: "text_delta", text },
            ],
          ]),
      ...calls.map(({ id, name, input }) => [
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ]),
    ]
    const counts = { input_tokens: usage.input, cache_read_input_tokens: usage.cacheRead, output_tokens: usage.output }
    sendEvents(response, [
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage: counts },
      },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: "content_block_start", index, content_block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" }, usage: counts },
      { type: "message_stop" },
    ])
  },
}
