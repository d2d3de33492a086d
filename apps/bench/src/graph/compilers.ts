// Each compiler is asked by a small program in its own language. That reads paths on standard input, and prints rows of
// KIND, ID, PATH and LINE between tabs. A `function` or a `method` is declared there, and the ids of the methods that it
// overrides follow. A `call` or a `use` names the id there. A `skipped` file is not part of the build.
import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { SoleraError } from "@solera/core"
import { environment, fixtures } from "../scratch.ts"

export interface Compiler {
  readonly name: string
  readonly files: RegExp
  /** The program, its arguments, and last the script's name. */
  readonly command: readonly [string, ...ReadonlyArray<string>]
  readonly needs: string
}

export const COMPILERS: Readonly<Record<string, Compiler>> = {
  typescript: {
    name: "TypeScript",
    files: /(?<!\.d)\.tsx?$/,
    command: [process.execPath, "typescript.cjs"],
    needs: "the package typescript, version 5 or 6, in a folder that NODE_PATH names",
  },
  go: { name: "go/types", files: /\.go$/, command: ["go", "run", "golang.go"], needs: "go on PATH" },
  python: { name: "mypy", files: /\.py$/, command: ["python3", "python.py"], needs: "a python3 on PATH that has mypy" },
  java: {
    name: "javac",
    files: /\.java$/,
    command: ["java", "Javac.java"],
    needs: "a JDK of version 17 or later on PATH",
  },
}

export interface Row {
  readonly kind: string
  readonly id: string
  readonly path: string
  readonly line: number
  readonly overrides: ReadonlyArray<string>
}

export function resolveWith(
  { name, command: [program, ...args], needs }: Compiler,
  root: string,
  paths: ReadonlyArray<string>,
): Array<Row> {
  const script = join(fixtures, "compilers", args.at(-1) ?? "")
  const { status, stdout, stderr, error } = spawnSync(program, [...args.slice(0, -1), script], {
    ...{ cwd: root, input: paths.join("\n"), encoding: "utf8", maxBuffer: 2 ** 30 },
    // Go would fetch the toolchain that a module names.
    env: { ...environment, GOTOOLCHAIN: "local", GO111MODULE: "off" },
  })
  if (status !== 0) {
    const cause = error?.message ?? stderr.match(/^.*Error.*$/m)?.[0] ?? stderr.trim().slice(-300)
    throw new SoleraError({
      code: "setup",
      message: `${name} could not be asked: ${cause}`,
      hint: `It needs ${needs}.`,
    })
  }
  return stdout
    .split(/\r?\n/)
    .filter(Boolean)
    .map((row) => {
      const [kind = "", id = "", path = "", line, ...overrides] = row.split("\t")
      return { kind, id, path, line: Number(line), overrides }
    })
}
