import type { GameFacts } from '../../engine/facts.ts';

export default {
  name: 'move_test',
  version: 1,
  tickMs: 60,
  ticksPerPatch: 1,
  seats: { min: 1, max: 16 },
  options: {},
  boards: {},
  rated: false,
} satisfies GameFacts;
