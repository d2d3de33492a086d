import { Check, ChevronLeft, Copy } from "lucide-preact"
import type { ComponentChildren, JSX } from "preact"
import { useEffect, useState } from "preact/hooks"
import { ago } from "../format.ts"

export type Tone = "green" | "blue" | "violet" | "red" | "amber" | "teal" | "grey"

export function Badge({
  tone = "grey",
  children,
}: {
  tone?: Tone | undefined
  children: ComponentChildren
}): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>
}

/** A colour's meaning. */
export function Key({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <span class="keyed">
      <span class={`dot ${tone}`} />
      {children}
    </span>
  )
}

/** Where there is no room, it loses its start, since the end tells one path from another. */
export function Path({ path }: { path: string }): JSX.Element {
  return (
    <span class="clip path muted small" title={path}>
      <bdi>{path}</bdi>
    </span>
  )
}

/** Shares of a whole, side by side. The figures must also be given as text. */
export function Meter({ shares }: { shares: ReadonlyArray<readonly [Tone, number]> }): JSX.Element {
  return (
    <div class="meter" aria-hidden="true">
      {shares.map(
        ([tone, share], at) => share > 0 && <span key={at} class={tone} style={{ width: `${share * 100}%` }} />,
      )}
    </div>
  )
}

export function Ago({ time }: { time: string }): JSX.Element {
  const [, tick] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 30_000)
    return () => clearInterval(timer)
  }, [])
  return (
    <time class="figure" dateTime={time} title={new Date(time).toLocaleString()}>
      {ago(time, Date.now())}
    </time>
  )
}

/** Only on a narrow window, where one pane shows at a time. */
export function Back({ href, children }: { href: string; children: ComponentChildren }): JSX.Element {
  return (
    <a class="back" href={href}>
      <ChevronLeft /> {children}
    </a>
  )
}

/** Browsers offer the clipboard only on loopback and over HTTPS. */
export function CopyButton({ text }: { text: string }): JSX.Element | null {
  const [copied, setCopied] = useState<string>()
  if (!isSecureContext) return null
  return (
    <button type="button" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}>
      {copied === text ? <Check /> : <Copy />} {copied === text ? "Copied" : "Copy"}
    </button>
  )
}
