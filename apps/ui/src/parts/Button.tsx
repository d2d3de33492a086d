import type { ComponentProps, JSX } from "preact"

interface Props extends Pick<ComponentProps<"button">, "type" | "class" | "title" | "children"> {
  /** Unlike `disabled`, it leaves the button its focus. */
  readonly off: boolean
  readonly onClick?: () => void
}

export function Button({ off, onClick, type = "button", ...rest }: Props): JSX.Element {
  return (
    <button
      {...rest}
      type={type}
      aria-disabled={off}
      onClick={(event) => (off ? event.preventDefault() : onClick?.())}
    />
  )
}
