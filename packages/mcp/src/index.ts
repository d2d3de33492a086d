export { type Answer, type Call, type Host, type HostOptions, host, type ToolResult } from "./Host.ts"
export type { Identity } from "./Server.ts"
export { type Annotations, type Tool, type Toolkit, type ToolReply, tool } from "./Tool.ts"
export * as Toolkits from "./toolkits/index.ts"
