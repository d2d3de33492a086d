import { isPlaceholder } from "./Randomness.ts"
import type { Detector } from "./Span.ts"

/** Every shape is 20 characters or more, all from `[\w.+/=:~-]`, and has no capturing group. */
const SHAPES: ReadonlyArray<readonly [kind: string, shape: RegExp]> = [
  ["aws-key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/],
  ["github-token", /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}/],
  ["gitlab-token", /gl(?:pat|dt|rt|ptt|cbt|oas|agent)-[\w-]{20,}(?:\.\w{2}\.\w{9})?/],
  ["stripe-key", /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/]{24,}={0,2}/],
  ["anthropic-key", /sk-ant-[\w-]{24,}/],
  ["openai-key", /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{24,}|sk-[A-Za-z0-9]{32,}/],
  ["google-key", /AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{40,}/],
  ["slack-token", /x(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{18,}/],
  ["slack-webhook", /(?<=hooks\.slack\.com\/services\/)T\w{6,12}\/B\w{6,12}\/\w{20,}/],
  ["discord-webhook", /(?<=discord(?:app)?\.com\/api\/webhooks\/)\d{17,20}\/[\w-]{60,}/],
  ["npm-token", /npm_[A-Za-z0-9]{36,}/],
  ["pypi-token", /pypi-AgE[\w-]{50,}/],
  ["rubygems-key", /rubygems_[a-f0-9]{48}/],
  ["docker-token", /dckr_[po]at_[\w-]{24,}/],
  ["huggingface-token", /hf_[A-Za-z0-9]{34,}/],
  ["groq-key", /gsk_[A-Za-z0-9]{48,}/],
  ["xai-key", /xai-[A-Za-z0-9]{60,}/],
  ["perplexity-key", /pplx-[A-Za-z0-9]{40,}/],
  ["replicate-token", /r8_[A-Za-z0-9]{37,}/],
  ["sendgrid-key", /SG\.[\w-]{22}\.[\w-]{43,}/],
  ["twilio-key", /SK[a-f0-9]{32}(?![A-Za-z0-9])/],
  ["telegram-token", /(?:bot)?\d{8,10}:AA[\w-]{33,}/],
  ["shopify-token", /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}/],
  ["square-token", /sq0(?:atp|csp)-[\w-]{22,}/],
  ["digitalocean-token", /do[opr]_v1_[a-f0-9]{64}/],
  ["databricks-token", /dapi[a-f0-9]{32}/],
  ["azure-secret", /[\w~.]{3}\dQ~[\w~.-]{31,34}/],
  ["vault-token", /hv[sbr]\.[A-Za-z0-9_-]{24,}/],
  ["doppler-token", /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/],
  ["onepassword-token", /ops_eyJ[\w+/=-]{100,}/],
  ["linear-key", /lin_api_[A-Za-z0-9]{32,}/],
  ["notion-token", /ntn_[A-Za-z0-9]{40,}/],
  ["atlassian-token", /ATATT3[\w=-]{100,}/],
  ["figma-token", /figd_[\w-]{40,}/],
  ["grafana-token", /glsa_\w{40,}|glc_eyJ[\w+/=]{32,}/],
  ["sentry-token", /sntry[su]_[\w+/=]{60,}/],
  ["supabase-key", /sbp_[a-f0-9]{40}|sb_secret_[\w-]{24,}/],
  ["planetscale-token", /pscale_(?:tkn|pw|oauth)_[\w.=-]{32,}/],
  ["postman-key", /PMAK-[a-f0-9]{24}-[a-f0-9]{34}/],
  ["tailscale-key", /tskey-[a-z]{3,8}-[A-Za-z0-9]{8,20}-[A-Za-z0-9]{24,}/],
  ["age-key", /AGE-SECRET-KEY-1[A-Z0-9]{58}/],
  // The only shape that can fail after an open-ended run, so it may not start inside one.
  ["jwt", /(?<![_-])eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{16,}/],
]

const SHORTEST = 20
// A key starts a word, or follows an escape such as `\n` or `%3D`.
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`
const KEY = new RegExp(`${START}(?:${SHAPES.map(([, shape]) => `(${shape.source})`).join("|")})`, "g")
const IN_KEY = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.+/=:~%\\-]/.test(String.fromCharCode(code))))

const inKey = (text: string, at: number): boolean => {
  const code = text.charCodeAt(at)
  return code < 128 && IN_KEY[code] === 1
}

/** Finds the tokens of known providers. It samples the text for long runs, so most characters are never read. */
export const findProviderKeys: Detector = (text, found) => {
  let start = 0
  while (start + SHORTEST <= text.length) {
    let at = start + SHORTEST - 1
    while (at >= start && inKey(text, at)) at--
    if (at >= start) {
      start = at + 1
      continue
    }
    let end = start + SHORTEST
    while (end < text.length && inKey(text, end)) end++
    const run = text.slice(start, end)
    for (let match = KEY.exec(run); match !== null; match = KEY.exec(run)) {
      const [key] = match
      const kind = SHAPES[match.indexOf(key, 1) - 1]?.[0]
      if (kind !== undefined && !isPlaceholder(key) && /[A-Z\d]/.test(key.slice(6)))
        found.push({ from: start + match.index, to: start + KEY.lastIndex, kind })
    }
    start = end + 1
  }
}
