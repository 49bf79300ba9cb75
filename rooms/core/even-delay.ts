import type { Match } from '../../engine/match.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

/** So that nobody can spoil another's game by answering pings late. */
export const MAX_ADDED_DELAY_MS = 200;
/** A player's round trip is the median of this many seconds' worth. */
const SAMPLES_KEPT = 5;

/**
 * Where clients predict nothing, a press shows one round trip later, which favours whoever is
 * nearest to the server. This holds back their inputs until everyone waits as long as the farthest.
 */
export class EvenDelay {
  private readonly links = new Map<Member, { samplesMs: number[]; lastTick: number }>();

  constructor(
    private readonly match: Match,
    private readonly members: Members,
  ) {}

  /** Call it once a second. */
  sample(): void {
    for (const member of this.members.all.values()) {
      const sampleMs = member.link?.heartbeat.lastRoundTripMs;
      if (!member.hasSeat || sampleMs === undefined) continue;
      const link = this.linkOf(member);
      link.samplesMs = [...link.samplesMs, sampleMs].slice(-SAMPLES_KEPT);
    }
  }

  /** When an input takes effect that would otherwise do so on `tick`. */
  tickFor(member: Member, tick: number): number {
    const seated = [...this.links.keys()].filter((each) => each.hasSeat);
    const longestMs = Math.max(0, ...seated.map((each) => this.roundTripMs(each)));
    const addedMs = Math.min(longestMs - this.roundTripMs(member), MAX_ADDED_DELAY_MS);
    const link = this.linkOf(member);
    // As the delay shrinks, a release must not overtake its press.
    link.lastTick = Math.max(link.lastTick, tick + Math.round(addedMs / this.match.game.tickMs));
    return link.lastTick;
  }

  private roundTripMs(member: Member): number {
    const { samplesMs } = this.linkOf(member);
    return samplesMs.toSorted((a, b) => a - b)[Math.floor((samplesMs.length - 1) / 2)] ?? 0;
  }

  private linkOf(member: Member) {
    const link = this.links.get(member) ?? { samplesMs: [], lastTick: 0 };
    this.links.set(member, link);
    return link;
  }
}
