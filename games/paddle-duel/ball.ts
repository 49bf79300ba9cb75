import { clamp } from '../../engine/index.ts';
import {
  BALL_RADIUS,
  CENTRE_RETURN_SLOPE,
  CORNER_RETURN_SLOPE,
  FIELD_HEIGHT,
  FIELD_WIDTH,
  MAX_BALL_SPEED,
  PADDLE_HEIGHT,
  PADDLE_WIDTH,
  RETURN_SPEED_GAIN,
} from './constants.ts';

/** `x` and `y` are its centre. */
export interface Ball {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/** `x` and `y` are its top-left corner. */
export interface Paddle {
  x: number;
  y: number;
}

/** A fast ball moves in several hops a tick, so that it cannot skip a corner. */
const LONGEST_HOP = BALL_RADIUS / 4;

export function moveBall(ball: Ball, paddles: readonly Paddle[]): void {
  const hops = Math.ceil(Math.abs(ball.vx) / LONGEST_HOP);
  for (let hop = 0; hop < hops; hop++) {
    ball.x += ball.vx / hops;
    ball.y += ball.vy / hops;
    for (const paddle of paddles) meetPaddle(ball, paddle);
    // Last, so that a ball between a paddle and a wall stays in the field and slides out behind.
    meetWalls(ball);
  }
}

function meetPaddle(ball: Ball, paddle: Paddle): void {
  const nearestX = clamp(ball.x, paddle.x, paddle.x + PADDLE_WIDTH);
  const nearestY = clamp(ball.y, paddle.y, paddle.y + PADDLE_HEIGHT);
  const dx = ball.x - nearestX;
  const dy = ball.y - nearestY;
  if (dx * dx + dy * dy >= BALL_RADIUS * BALL_RADIUS) return;

  const forwards = paddle.x < FIELD_WIDTH / 2 ? 1 : -1;
  const belowCentre = ball.y - (paddle.y + PADDLE_HEIGHT / 2);
  const outwards = belowCentre < 0 ? -1 : 1;
  if (dx * forwards <= 0) {
    // Past the face: the paddle's end turns the ball aside, but not back.
    ball.y = paddle.y + (outwards > 0 ? PADDLE_HEIGHT : 0) + outwards * clearance(dx);
    ball.vy = outwards * Math.abs(ball.vy);
    return;
  }

  ball.x = nearestX + forwards * clearance(dy);
  if (ball.vx * forwards > 0) return;
  const speed = Math.min(Math.abs(ball.vx) + RETURN_SPEED_GAIN, MAX_BALL_SPEED);
  const share = Math.abs(belowCentre) / (PADDLE_HEIGHT / 2 + BALL_RADIUS);
  const slope = CENTRE_RETURN_SLOPE + share * (CORNER_RETURN_SLOPE - CENTRE_RETURN_SLOPE);
  ball.vx = forwards * speed;
  ball.vy = outwards * slope * speed;
}

/** How far from a point the ball just touches it along one axis, when `aside` off on the other. */
function clearance(aside: number): number {
  return Math.sqrt(BALL_RADIUS * BALL_RADIUS - aside * aside);
}

function meetWalls(ball: Ball): void {
  const y = clamp(ball.y, BALL_RADIUS, FIELD_HEIGHT - BALL_RADIUS);
  if (y === ball.y) return;
  ball.vy = Math.sign(y - ball.y) * Math.abs(ball.vy);
  ball.y = y;
}
