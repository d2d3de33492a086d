import "./shell/theme.css"
import "./shell/shell.css"
import "./parts/parts.css"
import "./parts/controls.css"
import { QueryClientProvider } from "@tanstack/preact-query"
import { render } from "preact"
import { queries } from "./api.ts"
import { App } from "./shell/App.tsx"
import { manageFocus } from "./shell/focus.ts"
import { logInFromAddress } from "./shell/login.ts"

await logInFromAddress()
// Pasting the printed address into an open tab changes only the fragment, which loads nothing.
addEventListener("hashchange", logInFromAddress)
manageFocus()

render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
  document.body.appendChild(document.createElement("div")),
)
