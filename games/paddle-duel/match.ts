import { Button, clamp, random, type Seeded } from '../../engine/index.ts';
import { type Ball, moveBall, type Paddle } from './ball.ts';
import {
  BALL_RADIUS,
  FIELD_HEIGHT,
  FIELD_WIDTH,
  PADDLE_HEIGHT,
  PADDLE_SPEED,
  PADDLE_START_Y,
  PADDLE_X,
  SERVE_SPEED,
  SERVE_WAIT_TICKS,
  WINNING_SCORE,
} from './constants.ts';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

export const PADDLE_BUTTONS = Button.UP | Button.DOWN;
export type MatchButtons = Record<Side, number>;

export interface Match extends Seeded, Record<Side, Paddle & { score: number }> {
  ball: Ball;
  /** While above 0 the ball rests, with the velocity that it will be served at. */
  serveInTicks: number;
}

export function createMatch(seed: number): Match {
  const source = { seed };
  const ball = servedBall(random(source) < 0.5 ? 'left' : 'right', source);
  const player = (side: Side) => ({ x: PADDLE_X[side], y: PADDLE_START_Y, score: 0 });
  return { ...source, ball, left: player('left'), right: player('right'), serveInTicks: 0 };
}

export function copyMatch(match: Match): Match {
  const { ball, left, right } = match;
  return { ...match, ball: { ...ball }, left: { ...left }, right: { ...right } };
}

export function winnerOf(match: Match): Side | undefined {
  return SIDES.find((side) => match[side].score >= WINNING_SCORE);
}

/** The ball is where a serve starts: before a match, and after each point. */
export function awaitsServe({ ball }: Match): boolean {
  const isInMiddle = ball.x === FIELD_WIDTH / 2 && ball.y === FIELD_HEIGHT / 2;
  return isInMiddle && Math.abs(ball.vx) === SERVE_SPEED;
}

/** One tick. A match that has been won stays as it is. */
export function stepMatch(match: Match, buttons: MatchButtons): void {
  if (winnerOf(match)) return;
  for (const side of SIDES) movePaddle(match[side], buttons[side]);
  if (match.serveInTicks > 0) {
    match.serveInTicks--;
    return;
  }
  moveBall(match.ball, [match.left, match.right]);
  if (match.ball.x < -BALL_RADIUS) score(match, 'right', 'left');
  else if (match.ball.x > FIELD_WIDTH + BALL_RADIUS) score(match, 'left', 'right');
}

function movePaddle(paddle: Paddle, buttons: number): void {
  const way = (buttons & Button.DOWN ? 1 : 0) - (buttons & Button.UP ? 1 : 0);
  paddle.y = clamp(paddle.y + way * PADDLE_SPEED, 0, FIELD_HEIGHT - PADDLE_HEIGHT);
}

function score(match: Match, scorer: Side, loser: Side): void {
  match[scorer].score++;
  match.ball = servedBall(loser, match);
  match.serveInTicks = SERVE_WAIT_TICKS;
}

function servedBall(receiver: Side, source: Seeded): Ball {
  return {
    x: FIELD_WIDTH / 2,
    y: FIELD_HEIGHT / 2,
    vx: receiver === 'left' ? -SERVE_SPEED : SERVE_SPEED,
    vy: random(source) < 0.5 ? -SERVE_SPEED : SERVE_SPEED,
  };
}
