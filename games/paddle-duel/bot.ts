import { Button, type Mind, random, randomInt, type Seeded } from '../../engine/index.ts';
import { moveBall } from './ball.ts';
import {
  BALL_RADIUS,
  FIELD_HEIGHT,
  PADDLE_HEIGHT,
  PADDLE_SPEED,
  PADDLE_WIDTH,
} from './constants.ts';
import type { Match, Side } from './match.ts';

/** Between letting go and the next look. Longer than most round trips, so it plays well remotely. */
const REST_TICKS = { least: 14, most: 26 };
/** It misjudges where the ball will arrive by up to this many ticks' worth of the ball's travel. */
const MISJUDGED_TICKS = 26;
/** It does not bother to move by less. */
const CLOSE_ENOUGH_UNITS = 15;

/** What it has decided, and is carrying out. */
interface Plan {
  button: number;
  holdTicks: number;
  restTicks: number;
  /** From −1 to 1. Drawn once for each ball that comes its way, so looking again is no cure. */
  misjudgement: number | null;
}

type PaddleMind = Mind<{ plan: Plan }>;

/** Call it once a tick. As a person does, it looks, holds a button, lets go, and looks again. */
export function paddleBotButtons(match: Match, side: Side, mind: PaddleMind): number {
  const plan = (mind.plan ??= { button: 0, holdTicks: 0, restTicks: 0, misjudgement: null });
  if (plan.holdTicks === 0 && plan.restTicks-- === 0) look(match, side, plan, mind);
  if (plan.holdTicks === 0) return 0;
  plan.holdTicks--;
  return plan.button;
}

function look(match: Match, side: Side, plan: Plan, source: Seeded): void {
  const paddleY = match[side].y + PADDLE_HEIGHT / 2;
  const gap = targetY(match, side, plan, source) - paddleY;
  const room = gap < 0 ? match[side].y : FIELD_HEIGHT - PADDLE_HEIGHT - match[side].y;
  const distance = Math.min(Math.abs(gap), room);
  plan.button = gap < 0 ? Button.UP : Button.DOWN;
  plan.holdTicks = distance < CLOSE_ENOUGH_UNITS ? 0 : Math.round(distance / PADDLE_SPEED);
  plan.restTicks = randomInt(source, REST_TICKS.least, REST_TICKS.most);
}

function targetY(match: Match, side: Side, plan: Plan, source: Seeded): number {
  const ball = { ...match.ball };
  const { x } = match[side];
  const contactX = side === 'left' ? x + PADDLE_WIDTH + BALL_RADIUS : x - BALL_RADIUS;
  const isComing = side === 'left' ? ball.vx < 0 : ball.vx > 0;
  if (!isComing) {
    plan.misjudgement = null;
    return FIELD_HEIGHT / 2;
  }
  plan.misjudgement ??= 2 * random(source) - 1;
  while ((contactX - ball.x) * ball.vx > 0) moveBall(ball, []);
  return ball.y + plan.misjudgement * MISJUDGED_TICKS * Math.abs(ball.vx);
}
