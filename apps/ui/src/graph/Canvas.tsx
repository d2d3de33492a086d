import { useMutation } from "@tanstack/preact-query"
import { Download, LoaderCircle, Maximize, MonitorX, ZoomIn, ZoomOut } from "lucide-preact"
import type { ComponentChildren, JSX } from "preact"
import { useEffect, useRef, useState } from "preact/hooks"
import { call } from "../api.ts"
import { count } from "../format.ts"
import { Button } from "../parts/Button.tsx"
import { Empty, Trouble } from "../parts/States.tsx"
import type { Theme } from "../shell/theme.ts"
import type { Listeners, Stage } from "./Stage.ts"
import type { Drawing } from "./style.ts"

interface Props extends Listeners {
  readonly drawing: Drawing
  readonly selected: string | undefined
  readonly theme: Theme
  readonly worktree: string | undefined
  /** The repository and what is drawn of it, for exported files. */
  readonly name: string
  readonly subject: string
  /** More tools. */
  readonly children: ComponentChildren
}

const STEP = 0.08
const KEYS = new Map<string, (stage: Stage) => void>([
  ["ArrowLeft", (stage) => stage.pan(-STEP, 0)],
  ["ArrowRight", (stage) => stage.pan(STEP, 0)],
  ["ArrowUp", (stage) => stage.pan(0, STEP)],
  ["ArrowDown", (stage) => stage.pan(0, -STEP)],
])

const ZOOMS = [
  ["in", "Zoom in", ZoomIn],
  ["out", "Zoom out", ZoomOut],
  ["fit", "Fit", Maximize],
] as const

export function Canvas(props: Props): JSX.Element {
  const { drawing, selected, theme, worktree, name, subject, children } = props
  const container = useRef<HTMLDivElement>(null)
  const latest = useRef(props)
  latest.current = props
  const [stage, setStage] = useState<Stage | null>()

  useEffect(() => {
    const listeners: Listeners = {
      select: (id) => latest.current.select(id),
      expand: (id) => latest.current.expand(id),
    }
    const opened = import("./drawing.ts")
      .then(({ open }) => container.current && open(container.current, listeners))
      .catch(() => null)
    void opened.then(setStage)
    return () => void opened.then((it) => it?.close())
  }, [])
  useEffect(() => stage?.style(theme, selected), [stage, theme, selected])
  useEffect(() => stage?.draw(drawing), [stage, drawing])

  const save = useMutation({
    mutationFn: async (what: "view" | "graph") => {
      const { download, ofView, ofWhole } = await import("./drawing.ts")
      const whole = () => Promise.all([call("POST /graph", { worktree }), call("GET /graph/whole", { worktree })])
      const svg =
        what === "view" && stage
          ? ofView(`${name}: ${subject}`, drawing, stage.bodies(), theme)
          : ofWhole(name, ...(await whole()), theme)
      download(`${name}-${what}.svg`, svg)
    },
  })

  return (
    <div class="canvas">
      <div
        ref={container}
        class="stage"
        role="img"
        aria-label={`A graph of ${count(drawing.nodes.length, "node")} and ${count(drawing.edges.length, "edge")}`}
      />
      {stage === null && (
        <Empty Icon={MonitorX} title="This browser cannot draw the graph">
          Drawing needs WebGL 2, so turn on hardware acceleration. Search, the console and the export work without it.
        </Empty>
      )}
      <div class="tools cluster">
        <span
          class="cluster"
          role="toolbar"
          aria-label="Camera; the arrow keys pan"
          onKeyDown={(event) => stage && KEYS.get(event.key)?.(stage)}
        >
          {ZOOMS.map(([how, label, Icon]) => (
            <button key={how} type="button" aria-label={label} title={label} onClick={() => stage?.zoom(how)}>
              <Icon />
            </button>
          ))}
        </span>
        {children}
        <span class="cluster exports">
          <Button
            title="Export this view as SVG"
            off={!stage || drawing.nodes.length === 0}
            onClick={() => save.mutate("view")}
          >
            <Download /> View
          </Button>
          <Button title="Export every file and note as SVG" off={save.isPending} onClick={() => save.mutate("graph")}>
            {save.isPending ? <LoaderCircle class="spinner" /> : <Download />} Whole graph
          </Button>
        </span>
        <Trouble error={save.error} />
      </div>
    </div>
  )
}
