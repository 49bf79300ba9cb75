import type { Match } from '../../engine/match.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

/** So that nobody can spoil another's game by answering pings late. */
export const MAX_ADDED_DELAY_MS = 200;
/** A player's round trip is the median of this many seconds' worth. */
const SAMPLES_KEPT = 5;

/** By session id. */
export type Delays = Record<string, { samplesMs: number[]; lastTick: number }>;

/**
 * Where clients predict nothing, a press shows one round trip later, which favours whoever is
 * nearest to the server. This holds back their inputs until everyone waits as long as the farthest.
 */
export class EvenDelay {
  constructor(
    private readonly match: Match,
    private readonly members: Members,
    readonly delays: Delays = {},
  ) {}

  /** Call it once a second. */
  sample(): void {
    for (const member of this.seated) {
      const sampleMs = member.link?.heartbeat.lastRoundTripMs;
      if (sampleMs === undefined) continue;
      const delay = this.delayOf(member);
      delay.samplesMs = [...delay.samplesMs, sampleMs].slice(-SAMPLES_KEPT);
    }
  }

  /** When an input takes effect that would otherwise do so on `tick`. */
  tickFor(member: Member, tick: number): number {
    const longestMs = Math.max(0, ...this.seated.map((each) => this.roundTripMs(each)));
    const addedMs = Math.min(longestMs - this.roundTripMs(member), MAX_ADDED_DELAY_MS);
    const delay = this.delayOf(member);
    // As the delay shrinks, a release must not overtake its press.
    delay.lastTick = Math.max(delay.lastTick, tick + Math.round(addedMs / this.match.game.tickMs));
    return delay.lastTick;
  }

  private get seated(): Member[] {
    return [...this.members.all.values()].filter((member) => member.hasSeat);
  }

  private roundTripMs(member: Member): number {
    const { samplesMs } = this.delayOf(member);
    return samplesMs.toSorted((a, b) => a - b)[Math.floor((samplesMs.length - 1) / 2)] ?? 0;
  }

  private delayOf({ sessionId }: Member) {
    return (this.delays[sessionId] ??= { samplesMs: [], lastTick: 0 });
  }
}
