import {
  BALL_RADIUS,
  FIELD_HEIGHT,
  FIELD_WIDTH,
  PADDLE_HEIGHT,
  PADDLE_WIDTH,
} from '../../../games/paddle-duel/constants.ts';
import { type Side, SIDES } from '../../../games/paddle-duel/match.ts';
import { Drawing, ORIGIN, type Point } from '../../stage/drawing.ts';
import { CYAN, faded, GOLD, LINE, NIGHT, PINK, SURFACE, WHITE } from '../../stage/palette.ts';

export const SIDE_COLOURS = { left: CYAN, right: PINK };

/** A court with the paddle on that side. */
const emblem = (paddleX: number) => `<svg viewBox="0 0 16 12" fill="currentColor">
  <path d="M.5.5h15v11H.5z" fill="none" stroke="currentColor" opacity=".6"/>
  <path d="M${paddleX} 2.5h3v7h-3z"/>
</svg>`;
export const EMBLEMS = { left: emblem(2.5), right: emblem(10.5) };

const MIDDLE: Point = [FIELD_WIDTH / 2, FIELD_HEIGHT / 2];
const GRID_UNITS = 40;

export function drawCourt(): Drawing {
  const court = new Drawing().rectangle(ORIGIN, [FIELD_WIDTH, FIELD_HEIGHT], SURFACE);
  const gridColour = faded(LINE, 0.22);
  for (let at = GRID_UNITS; at < FIELD_WIDTH; at += GRID_UNITS) {
    court.line([at, 0], [at, FIELD_HEIGHT], 1.5, gridColour);
    if (at < FIELD_HEIGHT) court.line([0, at], [FIELD_WIDTH, at], 1.5, gridColour);
  }
  for (const side of SIDES) drawGoal(side, 0.2, court);
  for (let y = 6; y < FIELD_HEIGHT; y += 30)
    court.line([MIDDLE[0], y], [MIDDLE[0], y + 18], 4, LINE);
  return court.disc(MIDDLE, 58, SURFACE).ring(MIDDLE, 56, 60, LINE);
}

/** Light from the edge that a side defends. */
export function drawGoal(side: Side, opacity: number, drawing = new Drawing()): Drawing {
  const [edge, inner] = side === 'left' ? [0, 150] : [FIELD_WIDTH, FIELD_WIDTH - 150];
  const colour = SIDE_COLOURS[side];
  const y = MIDDLE[1];
  return drawing.line(
    [edge, y],
    [inner, y],
    FIELD_HEIGHT,
    faded(colour, opacity),
    faded(colour, 0),
  );
}

/** From its top-left corner. The solid part is exactly what the ball meets. */
export function drawPaddle(side: Side): Drawing {
  const colour = SIDE_COLOURS[side];
  const paddle = new Drawing();
  for (let y = 12; y < PADDLE_HEIGHT; y += 12) paddle.glow([PADDLE_WIDTH / 2, y], 44, colour, 0.25);
  paddle.rectangle(ORIGIN, [PADDLE_WIDTH, PADDLE_HEIGHT], colour);
  return paddle.rectangle([4, 4], [PADDLE_WIDTH - 4, PADDLE_HEIGHT - 4], faded(NIGHT, 0.65));
}

/** Over the player's own paddle: filled in, with an arrow for each way that it goes. */
export function drawOwnMark(): Drawing {
  const mark = new Drawing().rectangle([4, 4], [PADDLE_WIDTH - 4, PADDLE_HEIGHT - 4], WHITE);
  const x = PADDLE_WIDTH / 2;
  const arrow = (tipY: number, baseY: number): Point[] => [
    [x, tipY],
    [x - 7, baseY],
    [x + 7, baseY],
  ];
  return mark
    .polygon(arrow(12, 24), NIGHT)
    .polygon(arrow(PADDLE_HEIGHT - 12, PADDLE_HEIGHT - 24), NIGHT);
}

export function drawBall(): Drawing {
  return new Drawing()
    .glow(ORIGIN, 4 * BALL_RADIUS, GOLD, 0.7)
    .disc(ORIGIN, BALL_RADIUS, GOLD)
    .disc(ORIGIN, 0.6 * BALL_RADIUS, WHITE);
}

/** One unit long, behind a ball that flies along +x. */
export function drawTrail(): Drawing {
  const head = faded(GOLD, 0.55);
  return new Drawing().polygon(
    [
      [0, -BALL_RADIUS],
      [0, BALL_RADIUS],
      [-1, 0],
    ],
    [head, head, faded(PINK, 0.1)],
  );
}

/** Ahead of a ball that is about to be served along +x. */
export function drawServeArrow(): Drawing {
  return new Drawing().line([18, 0], [34, 0], 4, WHITE).polygon(
    [
      [46, 0],
      [32, -9],
      [32, 9],
    ],
    WHITE,
  );
}

/** Of radius 1. */
export function drawRipple(): Drawing {
  return new Drawing().ring(ORIGIN, 0.6, 1, faded(GOLD, 0), GOLD);
}
