import type { Peer } from './peer.ts';

/** How much later than usual an answer may come. */
const MARGIN_MS = 250;
/** Until a round trip has been measured. */
const FIRST_GUESS_MS = 1000;
/** One slow answer, as after an outage, raises the estimate by at most this. */
const MAX_RISE_MS = 150;
const SHARE_OF_A_FALL = 0.1;

/**
 * Notices that a socket has gone silent, which TCP does not. A client that sends nothing still
 * answers pings. Each ping costs CPU, so one goes out only just in time for its answer.
 */
export class Heartbeat {
  /** Unlike `roundTripMs`, it is not smoothed. */
  lastRoundTripMs: number | undefined;
  private pingedAtMs: number | undefined;
  private pings = 0;
  private pongs = 0;

  constructor(
    private readonly peer: Peer,
    private heardAtMs: number,
    public roundTripMs?: number,
  ) {}

  hear(nowMs: number): void {
    this.heardAtMs = nowMs;
  }

  hearPong(nowMs: number): void {
    this.pongs = Math.min(this.pongs + 1, this.pings);
    if (this.pingedAtMs === undefined) return;
    const sampleMs = (this.lastRoundTripMs = nowMs - this.pingedAtMs);
    const { roundTripMs: beforeMs = sampleMs } = this;
    const changeMs = sampleMs - beforeMs;
    this.roundTripMs =
      beforeMs + (changeMs > 0 ? Math.min(changeMs, MAX_RISE_MS) : changeMs * SHARE_OF_A_FALL);
    this.pingedAtMs = undefined;
  }

  /** When a ping is due, or with one under way, when the socket will count as silent. */
  dueAtMs(limitMs: number): number {
    const { heardAtMs, pingedAtMs, patienceMs } = this;
    if (pingedAtMs === undefined) return heardAtMs + limitMs - patienceMs;
    // On a link that is slower than the limit, a ping still gets its time.
    return Math.max(heardAtMs + limitMs, pingedAtMs + patienceMs);
  }

  /** `patchGapMs` is the time until the next patch, if this tick has one. */
  pingIfDue(nowMs: number, limitMs: number, patchGapMs?: number): void {
    if (this.pingedAtMs !== undefined) return;
    if (nowMs + (patchGapMs ?? 0) < this.dueAtMs(limitMs)) return;
    this.pingedAtMs = nowMs;
    this.pings++;
    this.peer.ping(patchGapMs !== undefined);
  }

  isSilent(nowMs: number, limitMs: number): boolean {
    return this.pingedAtMs !== undefined && nowMs >= this.dueAtMs(limitMs);
  }

  /** Returns how to ask whether all that was sent so far has arrived. */
  askForReceipt(): () => boolean {
    const number = ++this.pings;
    this.peer.ping(false);
    return () => this.pongs >= number;
  }

  private get patienceMs(): number {
    return (this.roundTripMs ?? FIRST_GUESS_MS) + MARGIN_MS;
  }
}
