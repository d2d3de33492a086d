import type { Output } from "@solera/server/api"
import type { JSX } from "preact"
import { visible } from "../format.ts"
import { hrefWith } from "../route.ts"

type Props = NonNullable<Output<"POST /graph">["table"]> & { readonly selected: string | undefined }

export function ResultTable({ columns, rows, selected }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: rows without a link must be reached and scrolled by keyboard too
    <table class="result-table" aria-label="Rows" tabIndex={0}>
      <thead>
        <tr>
          {columns.map((name, column) => (
            <th key={column}>{visible(name)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map(({ text, node }, column) => (
              <td key={column}>
                {node === undefined ? (
                  visible(text)
                ) : (
                  <a href={hrefWith({ node })} aria-current={node === selected ? "true" : undefined} data-member>
                    {visible(text)}
                  </a>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
