import { join } from "node:path"
import { type Client, commandAndArgs, WORKSPACE_FOLDER } from "../Client.ts"
import { cautiousLimit, TIMEOUT_SECONDS } from "../hooks/ClaudeStyle.ts"
import * as FrontMatter from "../rules/FrontMatter.ts"
import { onDemand } from "../rules/RuleFormat.ts"

const isAlwaysOn = (fields: FrontMatter.FrontMatter): boolean => fields.get("alwaysApply")?.[0] === "true"

export const cursor: Client = {
  id: "cursor",
  title: "Cursor",
  names: /^cursor/i,
  rules: [
    { name: /\.cursorrules/ },
    {
      name: /\.cursor\/rules\/.+\.mdc/,
      reach: (fields) => (isAlwaysOn(fields) ? "all" : onDemand(fields, "globs")),
      floatingGlobs: true,
    },
  ],
  reader: {
    loadsRule: (path, text) =>
      ["AGENTS.md", "CLAUDE.md"].includes(path) ||
      (/^\.cursor\/rules\/.+\.mdc$/.test(path) && isAlwaysOn(FrontMatter.parse(text))),
  },
  signs: ({ root, home }) => [join(root, ".cursor"), join(root, ".cursorrules"), join(home, ".cursor")],
  configs: ({ root, home }) => [
    { scope: "project", path: join(root, ".cursor", "mcp.json"), repo: WORKSPACE_FOLDER },
    { scope: "user", path: join(home, ".cursor", "mcp.json"), repo: WORKSPACE_FOLDER },
  ],
  key: "mcpServers",
  entry: (launch) => ({ type: "stdio", ...commandAndArgs(launch) }),
  remote: (url, headers) => ({ url, headers }),
  hooks: {
    // `beforeSubmitPrompt` has no way to add text. The command line passes on that of `sessionStart`, and the IDE may not.
    events: {
      sessionStart: { phase: "start", heard: true, mayBeDropped: true },
      preCompact: { phase: "lost", heard: false },
    },
    file: ({ root, home }, scope) => join(scope === "user" ? home : root, ".cursor", "hooks.json"),
    setup: {
      key: ["hooks"],
      entry: (commands) => ({ ...commands, timeout: TIMEOUT_SECONDS }),
      skeleton: { version: 1 },
    },
    answer: (_, text) => ({ additional_context: text }),
    limit: cautiousLimit,
  },
  skills: ".agents/skills",
  afterwards: "Switch the server on in Cursor's MCP settings.",
}
