import { expect, test } from "vitest"
import { userFolder } from "../src/UserFolders.ts"

const WINDOWS = { APPDATA: "/roaming", LOCALAPPDATA: "/local" }
const XDG = { XDG_CONFIG_HOME: "/a", XDG_DATA_HOME: "/b", XDG_STATE_HOME: "/c", XDG_CACHE_HOME: "/d" }
const USUAL = ["/me/.config", "/me/.local/share", "/me/.local/state", "/me/.cache"]

test.each([
  ["linux", WINDOWS, USUAL],
  ["darwin", { XDG_CONFIG_HOME: "relative", XDG_DATA_HOME: "" }, USUAL],
  ["win32", WINDOWS, ["/roaming", "/local", "/local", "/local"]],
  ["win32", { ...WINDOWS, ...XDG }, ["/a", "/b", "/c", "/d"]],
])("the user's folders on %s with %j", (platform, env, folders) => {
  expect(["config", "data", "state", "cache"].map((kind) => userFolder(kind, { env, platform, home: "/me" }))).toEqual(
    folders.map((folder) => `${folder}/solera`),
  )
})
