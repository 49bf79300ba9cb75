import type { Match } from '../../../../games/paddle-duel/match.ts';
import type { BodyRules } from '../../../net/bodies.ts';

export const PADDLE_BODIES: BodyRules<Match, 'x' | 'y'> = {
  axes: { x: {}, y: {} },
  jumpUnits: 120,
  // Each point is played with a new ball, which does not slide to the middle.
  bodies: ({ ball, left, right }) =>
    new Map(Object.entries({ left, right, [`ball ${left.score + right.score}`]: ball })),
};
