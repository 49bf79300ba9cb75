import type { GameFacts } from '../../engine/facts.ts';

export default {
  name: 'spacewar',
  version: 1,
  tickMs: 1000 / 60,
  ticksPerPatch: 5,
  seats: { min: 2, max: 2 },
  options: {},
  boards: {},
  rated: false,
} satisfies GameFacts;
