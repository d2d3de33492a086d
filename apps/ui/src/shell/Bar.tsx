import type { Output } from "@solera/server/api"
import { GitBranch, Keyboard, Moon, Sun } from "lucide-preact"
import type { JSX } from "preact"
import { go, hrefOf, hrefWith } from "../route.ts"
import type { Theme } from "./theme.ts"
import type { View } from "./views.ts"

type Repository = Output<"GET /repository">

function Worktrees({ repository, chosen }: { repository: Repository; chosen: string }): JSX.Element | null {
  const { worktrees } = repository
  const isKnown = worktrees.some(({ name }) => name === chosen)
  if (worktrees.length === 1 && isKnown) {
    const branch = worktrees[0]?.branch
    return branch ? (
      <span class="branch">
        <GitBranch /> <span class="clip">{branch}</span>
      </span>
    ) : null
  }
  return (
    <label class="branch">
      <GitBranch />
      <select
        aria-label="Worktree"
        value={chosen}
        onChange={({ currentTarget: { value } }) =>
          go(hrefWith({ worktree: value === repository.worktree ? undefined : value }))
        }
      >
        {worktrees.map(({ name, branch }) => (
          <option key={name} value={name}>
            {[branch ?? "detached", name && `(${name})`].join(" ").trim()}
          </option>
        ))}
        {!isKnown && <option value={chosen}>{chosen} (gone)</option>}
      </select>
    </label>
  )
}

interface Props {
  readonly views: ReadonlyArray<View>
  readonly view: View | undefined
  readonly repository: Repository | undefined
  readonly worktree: string | undefined
  readonly theme: Theme
  readonly swapTheme: () => void
  readonly showKeys: () => void
}

export function Bar({ views, view, repository, worktree, theme, swapTheme, showKeys }: Props): JSX.Element {
  return (
    <header class="bar">
      <a class="brand" href={hrefOf("sessions")}>
        <img src="/icon.svg" alt="" width={20} height={20} />
        Solera
      </a>
      <nav aria-label="Views">
        {views.map(({ name, title, Icon }) => (
          <a key={name} href={hrefOf(name)} aria-current={name === view?.name ? "page" : undefined}>
            <Icon /> {title}
          </a>
        ))}
      </nav>
      <div class="where">
        <strong class="clip">{repository?.name}</strong>
        {repository && <Worktrees repository={repository} chosen={worktree ?? repository.worktree} />}
        <button type="button" class="plain wide-only" aria-label="Keyboard" title="Keyboard (?)" onClick={showKeys}>
          <Keyboard />
        </button>
        <button type="button" class="plain" aria-label="Swap the theme" title="Swap the theme (T)" onClick={swapTheme}>
          {theme === "dark" ? <Sun /> : <Moon />}
        </button>
      </div>
    </header>
  )
}
