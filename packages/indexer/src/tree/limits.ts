// docs/reference/limits.md states each of these.

export const MOST_FILE_BYTES = 2 * 1024 * 1024
export const MOST_DATA_BYTES = 512 * 1024
/** With its images. The rest of a notebook is bound by `MOST_FILE_BYTES`. */
export const MOST_NOTEBOOK_BYTES = 32 * 1024 * 1024
/** For `solera.json` and each ignore file. */
export const MOST_SETTINGS_BYTES = 1024 * 1024
export const MOST_NOTE_BYTES = 256 * 1024
export const MOST_PATTERNS = 10_000
export const MOST_PATTERN_LENGTH = 2000
/** The time to match a path grows with its depth to this power. */
export const MOST_DOUBLE_STARS = 4
export const MOST_FILES = 250_000
export const MOST_FOLDER_DEPTH = 100
export const MOST_PARSE_MILLISECONDS = 3000

export const sizeInWords = (bytes: number): string =>
  bytes >= 1024 * 1024 ? `${bytes / 1024 / 1024} MB` : `${bytes / 1024} KB`
