import type { Replay } from '../../engine/replay/replay.ts';
import type { Moment } from '../../engine/replay/scrubber.ts';
import type { Verified } from '../../engine/replay/verify.ts';
import { Bodies, type BodyRules } from '../net/bodies.ts';
import type { IconName } from '../ui/icons.ts';

/** All that a game adds to the viewer. Its entry loads it. */
export interface ReplayLook<World = unknown> {
  /** Draws `nextFrame()` on every frame from now on. False if this browser cannot draw. */
  draw(context: DrawingContext<World>): boolean;
  caption(verified: Verified): Caption;
}

export interface DrawingContext<World> {
  root: HTMLElement;
  signal: AbortSignal;
  replay: Replay<World>;
  nextFrame: () => ReplayFrame<World>;
}

export interface ReplayFrame<World> extends Moment<World> {
  isPlaying: boolean;
  isAtEnd: boolean;
}

/** A result in the game's own words. It stands beside the tick mark, so it must hold no name. */
export interface Caption {
  /** Such as a distance, or the points of both sides. */
  figures: string[];
  /** For those who ask what was checked. */
  details?: [label: string, value: string][];
  /** Without its extension. By default, the game and its players. */
  fileName?: string;
  /** What else can be done with a replay that this server has. */
  link?: { icon: IconName; label: string; addressOf: (replayId: string) => string };
}

/** A copy of the world, with its bodies where they are between the two ticks. */
export function worldAt<World, Field extends string>(
  { before, after, share }: Moment<World>,
  rules: BodyRules<World, Field>,
): World {
  const bodies = new Bodies(rules);
  return bodies.shift(structuredClone(after), bodies.gaps(after, before), 1 - share);
}
