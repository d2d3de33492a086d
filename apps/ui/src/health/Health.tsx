import "./health.css"
import type { Output } from "@solera/server/api"
import { useMutation } from "@tanstack/preact-query"
import { RefreshCw } from "lucide-preact"
import type { JSX } from "preact"
import { call, queries, useApi } from "../api.ts"
import { bytes, count, number } from "../format.ts"
import { Button } from "../parts/Button.tsx"
import { Ago, Badge, Meter } from "../parts/Marks.tsx"
import { Loaded, Trouble, Warnings } from "../parts/States.tsx"
import { WhyBox } from "../parts/WhyBox.tsx"
import { hrefWith, type Parameters } from "../route.ts"
import type { ViewProps } from "../shell/View.ts"
import { ContextLedger } from "./ContextLedger.tsx"
import { Listing } from "./Listing.tsx"
import { Model } from "./Model.tsx"

type Report = Output<"GET /health">

function Hidden({ worktree }: { worktree: string | undefined }): JSX.Element {
  const { files = 0, reasons = [] } = useApi("GET /hidden", { worktree }, { live: "seldom" }).data ?? {}
  return (
    <div class="muted">
      {files > 0 && (
        <strong>
          {count(files, "tracked file")} {files === 1 ? "is" : "are"} hidden from agents.{" "}
        </strong>
      )}
      Files that git, an ignore file or <code>solera.json</code> leaves out are not counted.
      <ul>
        {reasons.map((reason) => (
          <li key={reason} class="prose">
            {files === 1 ? "It" : "At least one"} {reason}.
          </li>
        ))}
      </ul>
    </div>
  )
}

function Index({ report, parameters: { worktree, why } }: { report: Report; parameters: Parameters }): JSX.Element {
  const { root, branch, commit, dirty, index, warnings } = report
  const behind = index.files - index.indexed
  const sync = useMutation({
    mutationFn: () => call("POST /sync", { worktree }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["GET /health"] }),
  })
  return (
    <section class="card" aria-label="Index">
      <header class="spread">
        <h2>Index</h2>
        <Badge tone={behind === 0 && index.files > 0 ? "green" : "amber"}>
          {index.files === 0 ? "no files" : behind === 0 ? "up to date" : `${count(behind, "file")} behind`}
        </Badge>
      </header>
      <div class="padded stack">
        <div class="spread">
          <span class="muted">
            <strong class="large">{number(index.indexed)}</strong> of {count(index.files, "file")}
            {behind > 0 && ". The next turn indexes the rest."}
          </span>
          <Button off={sync.isPending} onClick={sync.mutate}>
            <RefreshCw class={sync.isPending ? "spinner" : ""} /> Index now
          </Button>
        </div>
        <Meter shares={[["green", index.indexed / index.files]]} />
        <Trouble error={sync.error} />
        <Warnings warnings={warnings} />
        <Hidden worktree={worktree} />
        <WhyBox path={why} request={{ worktree }} />
        <dl class="facts">
          <dt>Root</dt>
          <dd>
            <code>{root}</code>
          </dd>
          <dt>Branch</dt>
          <dd>{branch ?? "none"}</dd>
          <dt>Commit</dt>
          <dd class="cluster">
            <code>{commit?.slice(0, 12) ?? "none"}</code> {dirty && <Badge tone="amber">uncommitted changes</Badge>}
          </dd>
        </dl>
      </div>
    </section>
  )
}

export function Health({ parameters, repository }: ViewProps): JSX.Element {
  const { worktree } = parameters
  const query = useApi("GET /health", { worktree }, { live: "often" })
  return (
    <Loaded query={query}>
      {(report) => (
        <div class="pane">
          <div class="sheet health">
            <div class="stack">
              <Index {...{ report, parameters }} />
              <Listing
                title="Languages"
                head={["Language", "Gets", "Files"]}
                rows={report.languages.map(({ language, gets, files }) => [language, gets, number(files)])}
                whenEmpty="There is no file to index."
              />
              <Listing
                title="Skipped files"
                head={["Path", "Reason"]}
                rows={report.skipped.map(({ path, reason }) => [<code key={path}>{path}</code>, reason])}
                whenEmpty="No file is skipped."
              />
              <Listing
                title="Storage"
                head={["Database", "Folder", "Size"]}
                rows={report.storage.map(({ name, folder, bytes: size }) => [
                  name,
                  <code key={name}>{folder}</code>,
                  <span key={name} class="figure">
                    {size === null ? "see solera export" : bytes(size)}
                  </span>,
                ])}
                whenEmpty="Nothing is stored."
              />
            </div>
            <div class="stack">
              <Model worktree={worktree} />
              <Listing
                title="Worktrees"
                head={["Root", "Branch"]}
                rows={repository.worktrees.map(({ name, root, branch }) => [
                  <a key={name} href={hrefWith({ worktree: name })} class="cluster">
                    <code>{root}</code> {root === report.root && <Badge>shown</Badge>}
                  </a>,
                  branch ?? "none",
                ])}
                whenEmpty="There is no worktree."
              />
              <Listing
                title="Further repositories"
                head={["Path", "Branch", "Indexed"]}
                rows={report.repositories.map(({ path, branch, index, problem }) => [
                  <span key={path}>
                    <code>{path}</code> {problem && <span class="red toned">is left out: {problem}</span>}
                  </span>,
                  branch ?? "none",
                  `${number(index.indexed)} of ${number(index.files)}`,
                ])}
                whenEmpty={
                  <>
                    None. <code>solera ui --with DIR</code> adds one.
                  </>
                }
              />
              <Listing
                title="Attached clients"
                head={["Client", "Connected", "Last seen"]}
                rows={report.clients.map(({ name, version, connected, lastSeen }) => [
                  `${name} ${version}`,
                  <Ago key="connected" time={connected} />,
                  <Ago key="seen" time={lastSeen} />,
                ])}
                whenEmpty={
                  <>
                    None. Clients of <code>solera up</code> show here. One that starts its own server does not, though
                    its sessions do.
                  </>
                }
              />
              <ContextLedger />
            </div>
          </div>
        </div>
      )}
    </Loaded>
  )
}
