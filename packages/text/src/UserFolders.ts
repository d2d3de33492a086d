// Where Solera keeps a user's own files. These places are stored formats: a later release must look in them too.
import { homedir } from "node:os"
import { isAbsolute, join } from "node:path"

const PLACES = {
  config: { xdg: "XDG_CONFIG_HOME", windows: "APPDATA", usual: ".config" },
  data: { xdg: "XDG_DATA_HOME", windows: "LOCALAPPDATA", usual: ".local/share" },
  state: { xdg: "XDG_STATE_HOME", windows: "LOCALAPPDATA", usual: ".local/state" },
  cache: { xdg: "XDG_CACHE_HOME", windows: "LOCALAPPDATA", usual: ".cache" },
}

interface Machine {
  readonly env?: NodeJS.ProcessEnv
  readonly home?: string
  readonly platform?: string
}

export function userFolder(
  kind: keyof typeof PLACES,
  { env = process.env, home = homedir(), platform = process.platform }: Machine = {},
): string {
  const { xdg, windows, usual } = PLACES[kind]
  // A relative path would lead into whichever repository this runs in.
  const named = [env[xdg], platform === "win32" ? env[windows] : undefined].find((path) => path && isAbsolute(path))
  return join(named ?? join(home, usual), "solera")
}
