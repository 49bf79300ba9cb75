import { TURN } from '../../../../engine/maths.ts';
import { FIELD_UNITS } from '../../../../games/spacewar/constants.ts';
import type { Match } from '../../../../games/spacewar/match.ts';
import type { BodyRules } from '../../../net/bodies.ts';

export type PoseField = 'x' | 'y' | 'angle';

export const SHIP_BODIES: BodyRules<Match, PoseField> = {
  axes: {
    x: { period: FIELD_UNITS },
    y: { period: FIELD_UNITS },
    angle: { period: TURN, isAngle: true },
  },
  // About a hull's length. A wreck that was drawn further on than this does not slide back.
  jumpUnits: 50,
  bodies: ({ ships }) => new Map(Object.entries(ships)),
};
