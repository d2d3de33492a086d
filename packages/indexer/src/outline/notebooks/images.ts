const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`
const MEDIA = String.raw`"(?:(?:image|audio|video)/[\w.+-]+|application/pdf)"\s*:\s*`
const EMBEDDED = new RegExp(
  String.raw`(${MEDIA})(${STRING}|\[\s*(?:${STRING}\s*,?\s*)*\])|(data:[\w.+/-]+;base64, ?)(?:[\w+/=]|\\n){100}[\w+/=]*(?:\\n[\w+/=]+)*`,
  "g",
)
const MASK = "[masked:image]"

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path)

/** A notebook with a mask for each image, sound or PDF that it embeds. It keeps its lines, and stays JSON. */
export const withoutImages = (text: string): string =>
  text.replace(EMBEDDED, (_, key?: string, value?: string, scheme?: string) =>
    key === undefined ? scheme + MASK : `${key}"${MASK}"${value?.replace(/[^\n]+/g, "")}`,
  )
