/** The five buttons of a `pad`, as bits of one byte. */
export const Button = { UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8, FIRE: 16 } as const;

export const ALL_BUTTONS = 31;
