// The server's instructions, the snippet and the skill teach the same lessons, so they share one text.

/** Codex may show only the first 512 characters, so these must do by themselves. */
const essentials = [
  "When you do not know where the code is, call get_context with the task: one call replaces several greps and reads.",
  "Pass the last cursor that you can still see. Pass none after losing context, and give none to a subagent.",
  "Drop what is marked INVALIDATE_PREVIOUS; CHANGED replaces those lines.",
]

const further = ["Read only the RESTORE_AVAILABLE items that you need.", "Record decisions with remember."]

const command = 'solera compile --task "TASK" --cursor CURSOR'

/** What the MCP server tells a client at the start. It is paid for on every model call. */
export const instructions: string = [...essentials, ...further, `If these tools fail, run: ${command}`].join("\n")

/** The same for a server that has Grape's tool names. */
export const grapeInstructions: string = [
  ...essentials.map((lesson) => lesson.replace("get_context", "grape_get_context")),
  "A sessionId serves in place of a cursor, if you alone use it; set resetSession after losing context.",
  "Restore only the RESTORE_AVAILABLE items that you need: pass PATH:FROM-TO to grape_get_omitted_item as restoreToken.",
].join("\n")

/** The tools' descriptions say this too, so the instructions need not. */
const whenToUse = [
  "To review, call get_context with diff (HEAD, a revision or a range). It adds the callers and tests that git diff lacks.",
  "In code that is new to you, read a folder for its map, or a long file with outline, before you read whole files.",
  "For who calls or tests a name, graph beats grep: it follows imports and aliases, and skips namesakes.",
  "For a string that you know exactly, grep is as good as code_search.",
]

const lessons = [...essentials, ...whenToUse, ...further].map((lesson) => `- ${lesson}`).join("\n")

/** For a user to paste into `AGENTS.md` or the like. */
export const snippet: string = `## Solera

This repository is served by the \`solera\` MCP server.

${lessons}
- When the server is down, run \`${command}\`.
`

/** The one part of the skill that is always in the model's context. */
export const skillDescription: string =
  "Find code in one call where grep would take several. Use when you know a symptom but not the place, to review a diff with its callers and tests, to learn the layout of this repository, or to find who calls something."

export const skill: string = `---
name: solera
description: ${skillDescription}
---

# Solera

${lessons}

When the MCP server is down, use the command. Leave out \`--cursor\` when you have none.

- get_context: \`${command}\`
- get_context with diff: \`solera compile --diff HEAD\`
- code_search: \`solera search "QUERY" --cursor CURSOR\`
- read: \`solera read PATH#SYMBOL PATH:FROM-TO FOLDER --cursor CURSOR\`, or \`solera read PATH --outline\`
- graph: \`solera graph callers SYMBOL\`
- remember: \`solera remember "TEXT" --kind decision --anchor PATH#SYMBOL\`
- recall: \`solera recall "QUERY"\`

Run tests as \`solera test -- COMMAND\`. After a failure, the task "fix the failing test" gives the code under test.
`
