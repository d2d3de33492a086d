import { ancestorsOf, folderOf, join } from "../../basics/paths.ts"
import { exactly, type Family, likeliest } from "../Family.ts"

const ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"]
/** Well-known packages that are imported under an unrelated name. */
const MODULES: ReadonlyMap<string, string> = new Map([
  ["beautifulsoup4", "bs4"],
  ["opencv_python", "cv2"],
  ["pillow", "pil"],
  ["scikit_learn", "sklearn"],
  ["attrs", "attr"],
])

export const python: Family = {
  languages: ["python", "notebook"],
  passesImportsOn: true,
  importsEveryName: true,
  scopes: [],
  submodule: (specifier, name) => (specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`),
  resolver: (paths) => {
    const moduleAt = (base: string) => paths.first(ENDINGS.map((ending) => (base + ending).replace(/^\//, "")))
    const isPackage = (folder: string) => paths.has(join(folder, "__init__.py"))
    return {
      resolve: (from, specifier) => {
        const dots = specifier.search(/[^.]|$/)
        const tail = specifier.slice(dots).replaceAll(".", "/")
        if (dots > 0) return exactly(moduleAt(join(folderOf(from), "../".repeat(dots - 1), tail)))
        // A folder inside a package is not on the path: there `import types` means the standard library.
        const roots = ancestorsOf(from).filter((folder) => !isPackage(folder))
        const near = roots.flatMap((root) => moduleAt(join(root, tail)) ?? moduleAt(join(root, "src", tail)) ?? [])
        if (near.length > 0) return exactly(near[0])
        const tops = paths.endingIn(`${tail.split("/")[0]}/__init__.py`).map((init) => folderOf(folderOf(init)))
        const found = likeliest(
          from,
          tops.flatMap((root) => (isPackage(root) ? [] : (moduleAt(join(root, tail)) ?? []))),
        )
        return found && !tail.includes("/") ? { ...found, guessed: true } : found
      },
    }
  },
  manifests: ["toml-manifest", "requirements"],
  provides: (dependency, specifier) => {
    const name = dependency.toLowerCase().replace(/[-.]/g, "_")
    const module = specifier.toLowerCase().split(".")[0]
    return [name, name.replace(/^py(?:thon_)?/, ""), MODULES.get(name) ?? name].some((it) => it === module)
  },
}
