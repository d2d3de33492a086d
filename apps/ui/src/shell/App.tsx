import { Compass, WifiOff, X } from "lucide-preact"
import type { JSX } from "preact"
import { useEffect, useErrorBoundary, useRef } from "preact/hooks"
import { ApiError } from "../api.ts"
import { Empty, Failed, Loading } from "../parts/States.tsx"
import { go, hrefOf, useRoute } from "../route.ts"
import { Bar } from "./Bar.tsx"
import { useHeartbeat } from "./heartbeat.ts"
import { onKey, SHORTCUTS } from "./keys.ts"
import { LoginForm } from "./LoginForm.tsx"
import { useTheme } from "./theme.ts"
import type { ViewProps } from "./View.ts"
import { VIEWS, type View } from "./views.ts"

function Body({ view, ...props }: ViewProps & { readonly view: View | undefined }): JSX.Element {
  const [error, reset] = useErrorBoundary()
  if (error) return <Failed error={error} retry={reset} />
  if (view !== undefined) return <view.Body {...props} />
  return (
    <Empty Icon={Compass} title="There is no such view">
      Go to <a href={hrefOf("sessions")}>Sessions</a>.
    </Empty>
  )
}

export function App(): JSX.Element {
  const { view: name, parameters } = useRoute()
  const [theme, swapTheme] = useTheme()
  const { repository, error, retry } = useHeartbeat()
  const help = useRef<HTMLDialogElement>(null)
  const showKeys = () => help.current?.showModal()
  const view = VIEWS.find((one) => one.name === name)
  const views = VIEWS.filter((one) => !one.needsFolder || repository?.folder || one === view)
  const status = error instanceof ApiError ? error.status : undefined

  useEffect(() => {
    document.title = [view?.title, repository?.name, "Solera"].filter(Boolean).join(" · ")
    const actions = new Map(views.map((one, at) => [`${at + 1}`, () => go(hrefOf(one.name))]))
    actions.set("t", swapTheme).set("?", showKeys)
    const listener = (event: KeyboardEvent) => onKey(event, actions)
    addEventListener("keydown", listener)
    return () => removeEventListener("keydown", listener)
  })

  return (
    <div class="app">
      <Bar {...{ views, view, theme, swapTheme, showKeys, repository }} worktree={parameters.worktree} />
      {status === 0 && repository && (
        <p class="offline" role="alert">
          <WifiOff /> Solera does not answer, so this may be out of date. Start it again with <code>solera ui</code>.
        </p>
      )}
      <main>
        {status === 401 ? (
          <LoginForm />
        ) : error && !(status === 0 && repository) ? (
          <Failed error={error} retry={retry} />
        ) : repository ? (
          <Body key={`${name}/${parameters.worktree}`} {...{ view, parameters, repository, theme }} />
        ) : (
          <Loading />
        )}
      </main>
      <dialog ref={help} class="keys" aria-label="Keyboard">
        <header class="spread">
          <h2>Keyboard</h2>
          <button type="button" class="plain" aria-label="Close" onClick={() => help.current?.close()}>
            <X />
          </button>
        </header>
        {SHORTCUTS.map(([keys, does]) => (
          <p key={does} class="spread">
            {does}
            <span class="cluster">
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </span>
          </p>
        ))}
      </dialog>
    </div>
  )
}
