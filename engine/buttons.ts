/** The five buttons, as bits of one byte. They are all that a client can tell a game. */
export const Button = { UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8, FIRE: 16 } as const;

export const ALL_BUTTONS = 31;
