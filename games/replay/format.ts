import type { Replay as AnyReplay } from '../../engine/replay/replay.ts';
import type { Track } from '../car-race/track.ts';
import type { RaceWorld } from '../car-race/world.ts';
export { refuseIfTooLarge, REPLAY_EXTENSION } from '../../engine/replay/format.ts';
export type Replay = AnyReplay<RaceWorld> & { track: Track; start: { tick: number } };
