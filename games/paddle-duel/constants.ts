// Lengths are in field units, with y pointing down. Speeds are in units a tick.

export const FIELD_WIDTH = 640;
export const FIELD_HEIGHT = 480;

export const PADDLE_WIDTH = 30;
export const PADDLE_HEIGHT = 120;
export const PADDLE_SPEED = 3;
/** Of the top-left corner. */
export const PADDLE_X = { left: 50, right: 560 } as const;
export const PADDLE_START_Y = 180;

export const BALL_RADIUS = 10;
/** On each axis. */
export const SERVE_SPEED = 2;
/** The ball rests in the middle for this long after a point. */
export const SERVE_WAIT_TICKS = 45;
/** Added to the speed across the field by each return. */
export const RETURN_SPEED_GAIN = 0.75;
/** The ball then crosses in a third of a second, in which a paddle moves half its height. */
export const MAX_BALL_SPEED = 24;
/** Never level, or two paddles at rest could keep a rally going for good. */
export const CENTRE_RETURN_SLOPE = 0.15;
export const CORNER_RETURN_SLOPE = 1;

export const WINNING_SCORE = 5;
