import shared, { SLOW } from "../../vitest.config.js"

export default { ...shared, test: { ...shared.test, include: SLOW, exclude: [] } }
