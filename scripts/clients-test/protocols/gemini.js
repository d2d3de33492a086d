import { sendEvents } from "../model.js"

export const gemini = {
  parse(url, { systemInstruction, contents, tools = [] }) {
    if (!/generateContent/i.test(url)) return undefined
    const names = tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name))
    return { system: systemInstruction, messages: contents, tools: names, isAside: names.length === 0 }
  },

  isOwn: ({ role }) => role === "model",

  send(response, { text, calls, usage }, url) {
    const parts = [
      ...(text === undefined ? [] : [{ text }]),
      ...calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })),
    ]
    const promptTokenCount = usage.input + usage.cacheRead
    const answer = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount,
        cachedContentTokenCount: usage.cacheRead,
        candidatesTokenCount: usage.output,
        totalTokenCount: promptTokenCount + usage.output,
      },
    }
    if (url.includes("streamGenerateContent")) sendEvents(response, [answer])
    else response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer))
  },
}
