import type { GameFacts } from '../../engine/facts.ts';
import { oneOf } from '../../engine/options.ts';

export default {
  name: 'car_race',
  version: 1,
  tickMs: 1000 / 24,
  ticksPerPatch: 3,
  seats: { min: 1, max: 7 },
  options: { track: oneOf('tsukuba') },
  boards: { distance: { better: 'higher' }, lap: { better: 'lower' } },
  rated: false,
} satisfies GameFacts;
