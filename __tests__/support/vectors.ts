/** The buttons that a vector's `[tick, buttons]` list holds on a tick. */
export function buttonsAt(inputs, tick) {
  return inputs.findLast(([from]) => from <= tick)?.[1] ?? 0;
}
