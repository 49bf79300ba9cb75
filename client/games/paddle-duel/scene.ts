import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Ball } from '../../../games/paddle-duel/ball.ts';
import { BALL_RADIUS } from '../../../games/paddle-duel/constants.ts';
import {
  awaitsServe,
  createMatch,
  type Match,
  type Side,
  SIDES,
  winnerOf,
} from '../../../games/paddle-duel/match.ts';
import type { FlatStage } from '../../stage/flat.ts';
import { prefersReducedMotion } from '../../ui/motion.ts';
import {
  drawBall,
  drawCourt,
  drawGoal,
  drawOwnMark,
  drawPaddle,
  drawRipple,
  drawServeArrow,
  drawTrail,
} from './drawings.ts';
import type { Moment } from './moments.ts';

const TRAIL_TICKS = 18;
const EFFECT_SECONDS = 0.45;
const RIPPLE_GROWTH_UNITS = 45;

/** The court and all that moves on it. */
export class PaddleScene {
  private readonly goals: Record<Side, Mesh>;
  private readonly trail: Mesh;
  private readonly paddles: Record<Side, Mesh>;
  private readonly ownMark: Mesh;
  private readonly ripple: Mesh;
  private readonly serveArrow: Mesh;
  private readonly ball: Mesh;
  /** Where the ball last changed course. Its trail reaches no further back. */
  private corner: { x: number; y: number } | undefined;

  constructor(stage: FlatStage) {
    const bySide = (add: (side: Side) => Mesh) => ({ left: add('left'), right: add('right') });
    stage.add('court', drawCourt());
    this.goals = bySide((side) => stage.add('goal', drawGoal(side, 0.7), 'add'));
    this.trail = stage.add('trail', drawTrail(), 'add');
    this.paddles = bySide((side) => stage.add('paddle', drawPaddle(side)));
    this.ownMark = stage.add('own mark', drawOwnMark());
    this.ripple = stage.add('ripple', drawRipple(), 'add');
    this.serveArrow = stage.add('serve arrow', drawServeArrow());
    this.ball = stage.add('ball', drawBall());
    for (const effect of this.effects) effect.visibility = 0;
    this.show(createMatch(0), undefined, 0);
    this.serveArrow.isVisible = false;
  }

  private get effects(): Mesh[] {
    return [this.goals.left, this.goals.right, this.ripple];
  }

  show(match: Match, ownSide: Side | undefined, seconds: number): void {
    for (const side of SIDES) this.paddles[side].position.set(match[side].x, match[side].y, 0);
    this.ownMark.isVisible = ownSide !== undefined;
    if (ownSide) this.ownMark.position.copyFrom(this.paddles[ownSide].position);

    const { x, y, vx, vy } = match.ball;
    for (const mesh of [this.ball, this.trail, this.serveArrow]) {
      mesh.position.set(x, y, 0);
      mesh.rotation.z = Math.atan2(vy, vx);
    }
    this.ball.isVisible = !winnerOf(match);
    this.serveArrow.isVisible = this.ball.isVisible && awaitsServe(match);
    if (awaitsServe(match) || !this.corner) this.corner = { x, y };
    const flown = Math.hypot(x - this.corner.x, y - this.corner.y);
    this.trail.scaling.x = Math.min(flown, TRAIL_TICKS * Math.hypot(vx, vy));
    this.trail.isVisible = flown > 0 && !prefersReducedMotion();

    for (const effect of this.effects) {
      effect.visibility = Math.max(0, effect.visibility - seconds / EFFECT_SECONDS);
    }
    this.ripple.scaling.setAll(BALL_RADIUS + (1 - this.ripple.visibility) * RIPPLE_GROWTH_UNITS);
  }

  mark(moment: Moment, { x, y }: Ball): void {
    this.corner = { x, y };
    if (prefersReducedMotion()) return;
    if (moment.kind === 'miss') this.goals[moment.side].visibility = 1;
    if (moment.kind === 'return') {
      this.ripple.position.set(x, y, 0);
      this.ripple.visibility = 1;
    }
  }
}
