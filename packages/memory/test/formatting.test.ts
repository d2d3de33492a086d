import { NoteStore } from "@solera/core"
import { expect, test } from "vitest"
import { write } from "../../cli/test/harness.ts"
import { tokenHashOf } from "../src/anchors/formatting/Tokens.ts"
import { entries } from "../src/notes/NoteRecord.ts"
import { PERSON, project } from "./project.ts"

const isSame = (language, a, b) => tokenHashOf(a, language) === tokenHashOf(b, language)

test.each([
  ["typescript", "f(a,b);g('x')", 'f(\n\ta,\n\tb,\n)\n\ng("x")'],
  ["typescript", "const f = x => a && b;", "const f = (x) =>\n  (a && b)"],
  ["typescript", "{ return a || b; }", "{\n  return (\n    a ||\n    b\n  )\n}"],
  ["typescript", "a();\n[1].map(f);", "a()\n;[1].map(f)"],
  ["typescript", `{ ;[\`\${a?'b':\`\${c}\`}\`] }`, `{\n  [\`\${\n a ? "b" : \`\${c}\`\n}\`];\n}`],
  ["typescript", "type A = 1 | 2", "type A =\n  | 1\n  | 2"],
  ["typescript", "f('it\\'s')", `f("it's")`],
  ["typescript", "/** One two three */", "/**\n * One two\n * three\n */"],
  [
    "python",
    "def f(a):\n  '''One.'''\n  return g(a,'b')",
    'def f(\n    a,\n):\n    """One.\n    """\n    return g(a, "b")',
  ],
  ["python", "x = a + \\\n  b\nif a and b:\n\tpass", "x = (\n  a + b\n)\nif (\n  a\n  and b\n):\n    pass"],
  ["go", "func f(a int, b int) { g(a) }", "func f(\n\ta int,\n\tb int,\n) {\n\tg(a)\n}"],
  ["rust", "fn f<'a>(a: &'a str) { a.b().c(1); }", "fn f<'a>(\n  a: &'a str,\n) {\n  a.b()\n    .c(1);\n}"],
  ["java", "void f() { g(); }", "void f()\n{\n  g();\n}"],
  ["ruby", "def f\n  a  = 1\nend", "def f\n    a = 1\n\nend"],
  ["markdown", "One two\nthree\n\n* a\n\n|a|b|", "One\ntwo three\n\n- a\n\n| a | b |"],
  ["yaml", "a: 1 \nb: 2", "a: 1\n\nb: 2"],
])("formatting alone, in %s: %j", (language, a, b) => expect(isSame(language, a, b)).toBe(true))

test.each([
  ["typescript", "f('a b')", "f('a  b')"],
  ["typescript", `f(\`a \${\`b c\`}\`)`, `f(\`a \${\`b  c\`}\`)`],
  ["typescript", "x = /a b/", "x = /a  b/"],
  ["typescript", "x = /a, b/.test(c)", "x = /a,b/.test(c)"],
  ["typescript", "return a", "return\na"],
  ["typescript", "a - -b", "a-- b"],
  ["typescript", "a++\nb", "a\n++b"],
  ["typescript", "a;\n(b)()", "a\n(b)()"],
  ["typescript", "if (a) b()", "if (a); b()"],
  ["typescript", "x = (a + b) * c", "x = a + b * c"],
  ["typescript", "x == (a || b)", "x == a || b"],
  ["typescript", "x = (a, b)", "x = a, b"],
  ["typescript", "f = () => ({ a })", "f = () => { a }"],
  ["typescript", "[a,,]", "[a,]"],
  ["typescript", "// a\nb()", "// a b()"],
  ["typescript", "// one", "// two"],
  ["python", "if a:\n  b()\n  c()", "if a:\n  b()\nc()"],
  ["python", "x = f((a,))", "x = f((a))"],
  ["python", "return (a,)", "return (a)"],
  ["python", "x[1,]", "x[1]"],
  ["python", "x = a\n-b", "x = a -b"],
  ["python", "x = a if (b if c else d) else e", "x = a if b if c else d else e"],
  ["python", 'x = """a\n b"""', 'x = """a\n  b"""'],
  ["go", "f('a')", 'f("a")'],
  ["go", "x := a\n(b)()", "x := a(b)()"],
  ["go", "x := `a\n b`", "x := `a\n  b`"],
  ["rust", "{ a; }", "{ a }"],
  ["rust", 'r#"a" "b"#', 'r#"a"  "b"#'],
  ["c", "#define F(x) x", "#define F (x) x"],
  ["cpp", 'R"(a" "b)"', 'R"(a"  "b)"'],
  ["ruby", "f -1", "f - 1"],
  ["ruby", "x =~ /a b/", "x =~ /a  b/"],
  ["shell", "cat <<E\n a\nE", "cat <<E\n  a\nE"],
  ["markdown", "```\na\n b\n```", "```\na\nb\n```"],
  ["yaml", "a:\n  b: 1", "a:\nb: 1"],
])("more than formatting, in %s: %j", (language, a, b) => expect(isSame(language, a, b)).toBe(false))

test("the hash is stored, so it stays as it is", () => {
  expect(tokenHashOf("function f(a) {\n  // One\n  return 'b';\n}", "typescript")).toMatchInlineSnapshot(
    `"0984b23a519014c2472fb79f87aba9e4"`,
  )
})

test("a reformatted note stays current and accepted, one of release 0.1.0 too", async () => {
  const { root, run, remember, change, show, status } = project({
    "a.ts": "export function f(a) { return g(a,'b'); }\n",
  })
  await remember({ id: "n", text: "Calls g", anchors: ["a.ts#f"] })
  await change("n", "accept", {}, PERSON)
  const [entry] = await run(entries.latest(["n"]))
  const old = entries.record("old", 1, 0, { ...entry, proofs: entry.proofs.map(({ tokenHash, ...proof }) => proof) })
  await run(NoteStore.use(({ append }) => append([old])))
  write(root, { "a.ts": 'export function f(a) {\n  return g(a, "b")\n}\n' })
  expect([await status("n"), await status("old")]).toEqual(["current", "current"])
  await change("n", "confirm")
  expect(await show("n")).toMatchObject({ accepted: true, anchors: [{ proof: "holds", lines: [1, 3] }] })
})
