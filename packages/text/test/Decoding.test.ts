import * as fc from "fast-check"
import iconv from "iconv-lite"
import { expect, test } from "vitest"
import { decode } from "../src/Decoding.ts"

test.each([
  ["gbk", "// 检查库存数量，不足时通知采购部门\nint stock(void);\n"],
  ["big5", "// 檢查庫存數量，不足時通知採購部門\n"],
  ["shift_jis", "出荷の前に、倉庫の在庫を確認する。①\n"],
  ["euc-jp", "出荷の前に、倉庫の在庫を確認する。\n"],
  ["euc-kr", "# 재고 수량을 확인합니다\n"],
  ["cp1251", "# Резервная копия базы создаётся ночью\n"],
  ["cp1254", "# Göndermeden önce stoğu ve ışığı kontrol et\n"],
  ["cp1252", "café\n"],
  ["cp1252", "// © 2020 José García\nconst Größe = “10 €”\n"],
])("%s: %s", (encoding, text) => expect(decode(iconv.encode(text, encoding)).text).toBe(text))

test.each(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])("%s with a byte order mark", (encoding) => {
  for (const text of ["", "a", "café 𝄞 检查\n"]) expect(decode(iconv.encode(`\uFEFF${text}`, encoding)).text).toBe(text)
})

test("valid UTF-8 is never misread", () => {
  const lures = [
    ...["GIF89a", "%PDF-", "+/v8", "+AGE-", "~{<:Ky2;S{#,NpJ)l6HK!#~}", "\x1b$B$3$s\x1b(B", "\x1b[31m", "\f", "\\~"],
    ...["utf-16", "utf-32", "shift_jis", "windows-1251", "gb18030"].flatMap((name) => [
      `<meta charset="${name}">`,
      `<?xml version="1.0" encoding="${name}"?>`,
      `# -*- coding: ${name} -*-\n`,
    ]),
  ]
  const piece = fc.oneof(fc.constantFrom(...lures), fc.string({ unit: "binary-ascii" }), fc.string({ unit: "binary" }))
  const texts = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join("").replace(/^\uFEFF+/, ""))
  fc.assert(
    fc.property(texts, (text) => decode(Buffer.from(text)).text === text),
    { numRuns: 1000 },
  )
  const late = `${"a = 1\n".repeat(100_000)}Größe`
  expect(decode(Buffer.from(late)).text.slice(-5)).toBe("Größe")
})

test("any bytes decode", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 60 }), (bytes) => typeof decode(bytes).text === "string"),
    { numRuns: 300 },
  )
})
