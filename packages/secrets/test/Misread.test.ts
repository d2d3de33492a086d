import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Masker } from "@solera/core"
import { decode } from "@solera/text/internal/decoding"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, test } from "vitest"
import { leftovers } from "../src/EnvFile.ts"
import { SecretMasker } from "../src/index.ts"

const ENCODINGS = ["utf-8", "cp1252", "cp1251", "cp1254", "gb18030", "big5", "cp932", "euc-jp", "cp949"]

test.each(["grün-walrus-tango", "plum-walrus-tango", "пароль-walrus", "密码walrus密码是"])(
  "the bytes of %s are masked whatever they are read as, after any stray byte",
  (value) => {
    const mask = SecretMasker.make([["PW", value]])
    for (const encoding of ENCODINGS)
      for (const stray of [[], [0xa9], [0x83], [0xe6, 0x98, 0xaf]]) {
        const bytes = Buffer.concat([Buffer.from("pw = "), Buffer.from(stray), Buffer.from(`${value}x\n`)])
        const { text } = mask(decode(bytes, encoding).text)
        expect(text, `${encoding} ${stray}`).toContain("[masked:PW]")
        expect(text).not.toContain("alru")
      }
  },
)

test("the tail of a value alone is left as it is", () =>
  expect(SecretMasker.make([["PW", "plum-walrus"]])("é a lum-walrus").text).toBe("é a lum-walrus"))

test("a value is masked though its own file was misread, and the file is reported", async () => {
  const folder = mkdtempSync(join(tmpdir(), "solera-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, "secrets.env")
  writeFileSync(file, Buffer.concat([Buffer.from("PW=grün-walrus\n# "), Buffer.of(0xa9, 10)]))
  const masking = Masker.use((masker) => masker.current).pipe(Effect.provide(SecretMasker.layer({ envFiles: [file] })))
  const { mask } = await Effect.runPromise(masking)
  expect(mask("a grün-walrus b gr\uFFFDn-walrus").text).toBe("a [masked:PW] b [masked:PW]")
  expect(leftovers(file)).toMatchObject([{ line: 1, mistake: expect.stringContaining("not UTF-8") }])
})
