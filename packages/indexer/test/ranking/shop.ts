import { Ranker } from "@solera/core/internal"
import * as Effect from "effect/Effect"
import { layerRanker } from "../../src/ranking/ranker.ts"
import { repo, run, view } from "../tree/harness.ts"

export const fn = (name, ...body) =>
  `export function ${name}(input) {\n${body.map((line) => `  ${line}\n`).join("")}}\n\n`
export const spec = (title, call) => `test("${title}", () => {\n  expect(${call}([])).toBe(0)\n})\n\n`

const SHOP = {
  "src/basket.ts": `import { roundGrams } from "./units"\n\n${fn("weighBasket", "return roundGrams(input.length)")}${fn("emptyBasket", "return []")}`,
  "src/basket.test.ts": `import { emptyBasket, weighBasket } from "./basket"\n\n${spec("clears all", "emptyBasket")}${spec("starts at zero", "weighBasket")}`,
  "src/units.ts": fn("roundGrams", "return Math.round(input)") + fn("toMiles", "return input / 1609"),
  "src/checkout.ts": `import { weighBasket } from "./basket"\n\n${fn("shipOrder", "return weighBasket(input) * 2")}`,
  "src/authentication/index.ts": fn("admit", 'throw new Error("session has gone stale")'),
  "src/cache.ts": fn("sweep", "const stale = input.gone", "return input.session"),
  "shop/tax.py": "def rate(item):\n    return 1\n\n\ndef levy(item):\n    return item.price\n",
  "docs/shipping.md": "# Shipping\n\nOrders leave daily.\n\n## 部署\n\n今天讨论了部署方案\n",
  "README.md": "# Shop\n\nSells things.\n",
}

export async function shop(more = {}, root = repo({ ...SHOP, ...more })) {
  const { refresh } = await view(root)
  const ranker = await run(Effect.provide(Ranker, layerRanker))
  const rank = async (task, query = {}) => {
    const ranking = await run(
      ranker.rank(await refresh(), { task, files: [], symbols: [], tests: [], tokenBudget: 6000, ...query }),
    )
    const sent = ranking.items.filter((item) => !item.weak).map(({ path, name }) => `${path}#${name}`)
    return { ...ranking, sent, best: ranking.items[0], paths: [...new Set(ranking.items.map((item) => item.path))] }
  }
  const search = async (query, accepts = () => true) =>
    (await run(ranker.search(await refresh(), { query, accepts, limit: 4 }))).hits
  return { root, rank, search }
}
