// The libraries that draw are most of the page's weight, so they load with this module, when the graph is first shown.
export { ofView, ofWhole } from "./export/pictures.ts"
export { download } from "./export/svg.ts"
export { open } from "./Stage.ts"
