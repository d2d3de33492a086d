export { instructions } from "./Instructions.ts"
