import { schema } from '@colyseus/schema';

export const Disc = schema(
  {
    x: 'number',
    y: 'number',
    vx: 'number',
    vy: 'number',
    restTicks: 'number',
    hitBy: 'number',
    isOut: 'boolean',
    knockouts: 'number',
  },
  'Disc',
);

export const RingState = schema(
  { tick: 'number', phase: 'string', radius: 'number', discs: { map: Disc } },
  'RingState',
);
