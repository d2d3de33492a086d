import { KeyRound } from "lucide-preact"
import type { JSX } from "preact"
import { useLayoutEffect, useState } from "preact/hooks"
import { Empty, Notice } from "../parts/States.tsx"
import { logIn, tokenIn, wanted } from "./login.ts"

export function LoginForm(): JSX.Element {
  const [typed, setTyped] = useState("")
  const [refused, setRefused] = useState<string>()
  const place = location.pathname + location.search
  useLayoutEffect(() => {
    if (place !== "/") wanted.set(place)
  }, [place])

  const submit = async (event: Event) => {
    event.preventDefault()
    const token = tokenIn(typed)
    if (token === undefined || !(await logIn(token))) setRefused(typed)
  }
  const form = (
    <form class="login stack tight" onSubmit={submit}>
      <div class="spread">
        <input
          type="password"
          aria-label="Address or token"
          placeholder="The address, or its token"
          autocomplete="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          data-search
        />
        <button type="submit" class="primary">
          Log in
        </button>
      </div>
      {refused === typed && <Notice tone="red">That is not this server's token. Was it cut short?</Notice>}
    </form>
  )
  return (
    <Empty Icon={KeyRound} title="This browser is not logged in" action={form}>
      Open the whole address that <code>solera ui</code> or <code>solera up</code> printed, or paste it here. It ends in
      a token.
    </Empty>
  )
}
