// The installers, apart from `../internal.ts` because their parsers are slow to load. Not for use elsewhere.

export { configText } from "./ConfigPart.ts"
export { checkClients, type Diagnostic } from "./Diagnostics.ts"
export { type FileEdit, type InstallOptions, type InstallReport, install, printConfig, uninstall } from "./Installer.ts"
export { detect, installed } from "./Plan.ts"
export { installedServers } from "./Servers.ts"
export { commandLine, which } from "./Shell.ts"
