import { Graph } from "@solera/core/internal"
import { expect, it } from "vitest"
import { project } from "./project.ts"
import { RECEIVERS } from "./receivers.ts"

it.each(Object.entries(RECEIVERS))("infers receivers in %s", async (_, files) => {
  const { answer } = await project(files)
  const { nodes } = await answer("callers", "Cart.total")
  const names = Object.values(files)
    .join("\n")
    .match(/\b(?:[Ss]ure|guess)\w+/g)
  expect(nodes.map(({ symbol, guessed }) => symbol.split(".").at(-1) + (guessed ? "?" : "")).sort()).toEqual(
    names.map((name) => name + (name.startsWith("guess") ? "?" : "")).sort(),
  )
})

const SHAPES = {
  "shape.ts": "export interface Shape {\n  area(): number\n}\nexport interface Solid extends Shape {}",
  "kinds.ts": `import type { Shape, Solid } from "./shape"
export class Cube implements Solid {
  area() {
    return square(2)
  }
}
export class Dice extends Cube {
  area() {
    return 6
  }
}
export const dot: Shape = { area: () => 0 }
export class Field {
  acres() {}
}
export function square(side: number) {
  return side * side
}`,
  "paint.ts": `import type { Shape } from "./shape"
export function paint(shape: Shape) {
  return shape.area()
}
export function start(shape: Shape) {
  return paint(shape)
}`,
  "Shape.java": "interface Shape {\n  double area();\n}",
  "Disc.java": `class Disc implements Shape {
  public double area() { return 1; }
  static Shape unit() {
    return new Shape() {
      public double area() { return 1; }
    };
  }
}`,
  "shape.go": `package a
type Shape interface {
	Area() int
	Name() string
}
type Disc struct{}
func (Disc) Area() int { return 1 }
func (Disc) Name() string { return "" }
type Field struct{}
func (Field) Area() int { return 1 }`,
  "src/lib.rs":
    "pub trait Shape {\n    fn area(&self) -> u8;\n}\nstruct Disc;\nimpl Shape for Disc {\n    fn area(&self) -> u8 { 1 }\n}",
  "shape.py":
    "class Shape:\n    def area(self): ...\n\nclass Disc(Shape):\n    def area(self): ...\n\nclass Field:\n    def area(self): ...",
}

it("lists subtypes, objects and overrides, and follows calls through them", async () => {
  const { ask, answer } = await project(SHAPES)
  const expected = {
    "shape.ts#Shape": "kinds.ts#Cube kinds.ts#Dice kinds.ts#dot shape.ts#Solid",
    "shape.ts#Shape.area": "kinds.ts#Cube.area kinds.ts#Dice.area kinds.ts#dot.area",
    "Cube.area": "kinds.ts#Dice.area",
    "Shape.java#Shape": "Disc.java#Disc Disc.java#Disc.unit",
    "Shape.java#area": "Disc.java#Disc.area Disc.java#Disc.unit.area",
    "shape.go#Shape": "shape.go#Disc",
    "shape.go#Shape.Area": "shape.go#Disc.Area",
    "src/lib.rs#Shape": "src/lib.rs#Disc",
    "src/lib.rs#Shape.area": "src/lib.rs#Disc.area",
    "shape.py#Shape.area": "shape.py#Disc.area",
  }
  const found = {}
  for (const target of Object.keys(expected)) found[target] = (await ask("implementations", target)).join(" ")
  expect(found).toEqual(expected)

  expect(Graph.render(await answer("callers", "Dice.area"))).toContain(
    "paint.ts:2-4 paint (through Shape.area) (guess)",
  )
  expect(Graph.render(await answer("path", "start", { to: "square" }))).toBe(
    [
      "path from paint.ts:5-7 start: 4",
      "paint.ts:2-4 paint (from line 6)",
      "shape.ts:2-2 Shape.area (via paint, from line 3)",
      "kinds.ts:3-5 Cube.area (implements Shape.area)",
      "kinds.ts:16-18 square (via Cube.area, from line 4)\n",
    ].join("\n"),
  )
  expect(await answer("path", "square", { to: "start" })).toMatchObject({ nodes: [], warnings: [] })
  expect((await answer("path", "start", { to: "square", depth: 2 })).warnings).toEqual([
    expect.stringContaining("longer path"),
  ])
  await expect(answer("path", "start")).rejects.toMatchObject({ code: "usage", message: "A path needs an end." })
  await expect(answer("callers", "start", { to: "square" })).rejects.toMatchObject({ code: "usage" })
  expect(await ask("callees", "start")).toEqual(["paint.ts#paint"])
})

it("takes no static method for an override", async () => {
  const { ask } = await project({
    "A.java": "class A {\n  static A of() { return null; }\n  void use() { of(); }\n}",
    "B.java": "class B extends A {\n  static B of() { return null; }\n  void other(Object it) { it.of(); }\n}",
  })
  expect([await ask("callers", "A.of"), await ask("callers", "B.of")]).toEqual([["A.java#A.use"], []])
})

it("is true of the disk after a receiver's type changes in another file", async () => {
  const types = "export class Cart { total() {} }\nexport class Bill { total() {} }\n"
  const { ask, write } = await project({
    "a.ts": `${types}export const load = (): Cart => null`,
    "b.ts": 'import { load } from "./a"\nfunction use() { load().total() }',
  })
  expect(await ask("callers", "Cart.total")).toEqual(["b.ts#use"])
  write({ "a.ts": `${types}export const load = (): Bill => null` })
  expect(await ask("callers", "Cart.total")).toEqual([])
})

it("ends on types and variables that are defined by each other, and on half-written or deeply nested code", async () => {
  const { ask } = await project({
    "a.py":
      "class A(B):\n    def total(self):\n        return self.total().total()\nclass B(A): ...\nx = y\ny = x\ndef f(:\n    x.total((\n",
    "c.go": `package c\ntype T struct{}\nfunc (T) total() {}\nfunc f() {\n\tx := ${"(".repeat(20_000)}y${")".repeat(20_000)}\n\tx.total()\n}`,
    "b.ts":
      "type A = B\ntype B = A\nclass C<T extends T> { total() {} }\nfunction f<T extends T>(a: A, t: T) { a.total(); t.total(]",
  })
  expect(await ask("callers", "c.go#total")).toEqual(["c.go#f?"])
  expect(await ask("callers", "b.ts#total")).toEqual(["b.ts#f?"])
  expect((await ask("callers", "a.py#total")).every((id) => id.endsWith("?"))).toBe(true)
})
