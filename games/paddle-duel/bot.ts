import { Button } from '../../engine/buttons.ts';
import { random, randomInt, type Seeded } from '../../engine/random.ts';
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

/** Plays as a person does: looks, holds a button for a while, lets go, and looks again. */
export class PaddleBot {
  private readonly source: Seeded;
  private button = 0;
  private holdTicks = 0;
  private restTicks = 0;
  /** From −1 to 1. Drawn once for each ball that comes its way, so looking again is no cure. */
  private misjudgement: number | undefined;

  constructor(seed: number) {
    this.source = { seed };
  }

  /** Call it once a tick. */
  buttons(match: Match, side: Side): number {
    if (this.holdTicks === 0 && this.restTicks-- === 0) this.look(match, side);
    if (this.holdTicks === 0) return 0;
    this.holdTicks--;
    return this.button;
  }

  private look(match: Match, side: Side): void {
    const paddleY = match[side].y + PADDLE_HEIGHT / 2;
    const gap = this.targetY(match, side) - paddleY;
    const room = gap < 0 ? match[side].y : FIELD_HEIGHT - PADDLE_HEIGHT - match[side].y;
    const distance = Math.min(Math.abs(gap), room);
    this.button = gap < 0 ? Button.UP : Button.DOWN;
    this.holdTicks = distance < CLOSE_ENOUGH_UNITS ? 0 : Math.round(distance / PADDLE_SPEED);
    this.restTicks = randomInt(this.source, REST_TICKS.least, REST_TICKS.most);
  }

  private targetY(match: Match, side: Side): number {
    const ball = { ...match.ball };
    const { x } = match[side];
    const contactX = side === 'left' ? x + PADDLE_WIDTH + BALL_RADIUS : x - BALL_RADIUS;
    const isComing = side === 'left' ? ball.vx < 0 : ball.vx > 0;
    if (!isComing) {
      this.misjudgement = undefined;
      return FIELD_HEIGHT / 2;
    }
    this.misjudgement ??= 2 * random(this.source) - 1;
    while ((contactX - ball.x) * ball.vx > 0) moveBall(ball, []);
    return ball.y + this.misjudgement * MISJUDGED_TICKS * Math.abs(ball.vx);
  }
}
