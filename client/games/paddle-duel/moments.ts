import type { Match, Side } from '../../../games/paddle-duel/match.ts';

/** Something to be heard or shown. */
export type Moment = { kind: 'return' | 'miss'; side: Side } | { kind: 'bounce' | 'serve' };

const points = (match: Match) => match.left.score + match.right.score;

/** What happened between two frames, if anything. */
export function momentBetween(before: Match, after: Match): Moment | undefined {
  const side = before.ball.vx < 0 ? 'left' : 'right';
  if (points(after) === points(before) + 1) return { kind: 'miss', side };
  // Only a serve draws on the seed, so this is another match.
  if (after.seed !== before.seed) return;
  if (before.ball.vx * after.ball.vx < 0) return { kind: 'return', side };
  if (before.ball.vy * after.ball.vy < 0) return { kind: 'bounce' };
  if (before.serveInTicks > 0 && after.serveInTicks === 0) return { kind: 'serve' };
}
