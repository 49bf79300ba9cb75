import { isDeepStrictEqual } from 'node:util';
import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import { BATCH_MS } from '../../schema/socket-flags.ts';
import type { StateWriter } from '../../schema/wire.ts';
import type { RoomMetadata } from '../listing.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';
import { PatchRate } from './patch-rate.ts';
import type { Outlet } from './peer.ts';

/** In a resting room, news that nobody expected, such as the end of a round, waits less than this. */
const MAX_NEWS_WAIT_MS = 125;

/** What goes out of a room, and when: patches, the game's own messages, and the listing. */
export class Publisher {
  /** Set it for news that should not wait for its patch. It then goes after the next tick. */
  isPatchWanted = false;
  private listed: RoomMetadata | undefined;
  private isListingSaved = true;
  private batchDueOnTick = 0;
  private readonly rate: PatchRate;
  private readonly ticksPerBatch: number;
  private readonly maxNewsWaitTicks: number;

  constructor(
    private readonly match: Match,
    private readonly writer: StateWriter<unknown>,
    private readonly outlet: Outlet,
    members: Members,
  ) {
    this.rate = new PatchRate(match, members, writer);
    this.ticksPerBatch = Math.max(1, Math.floor(BATCH_MS / match.game.tickMs));
    this.maxNewsWaitTicks = ticksIn(match.game, MAX_NEWS_WAIT_MS / 1000);
  }

  /** If the coming tick has a patch whatever happens in it, the game's time between two. */
  get patchGapMs(): number | undefined {
    const { tick, game } = this.match;
    return this.rate.isDueOn(tick + 1) ? game.ticksPerPatch * game.tickMs : undefined;
  }

  /** Until the next tick that may have something to send. */
  get ticksUntilDue(): number {
    const { writer, match, rate } = this;
    if (writer.announce || this.isPatchWanted || match.flow.phase === 'countdown') return 1;
    const longest = writer.isForeseeableAlone ? Infinity : this.maxNewsWaitTicks;
    return Math.min(rate.ticksUntilDue, writer.ticksUntilNews?.(match) ?? Infinity, longest);
  }

  afterTicks(): void {
    const { match, writer } = this;
    const isDue = this.isPatchWanted || this.rate.isDueOn(match.tick);
    if (isDue || writer.hasNews?.(match)) this.sendPatch();
    else this.announce();
    if (match.tick >= this.batchDueOnTick) {
      this.batchDueOnTick = match.tick + this.ticksPerBatch;
      this.outlet.sendBatches();
    }
    // Once a tick at most, however many have joined.
    if (!this.isListingSaved) this.outlet.saveListing();
    this.isListingSaved = true;
  }

  /** One that may wait goes with the next tick's, so that a burst of joins sends each peer one packet. */
  sendPatch({ mayWait = false } = {}): void {
    const { match, writer } = this;
    this.announce();
    this.isPatchWanted = mayWait;
    this.rate.noteSent();
    this.outlet.sendPatch((set) => {
      set(writer.state, 'tick', match.tick);
      writer.write(match, set);
    }, mayWait);
  }

  greet(member: Member): void {
    this.announce();
    for (const message of this.writer.greet?.(this.match) ?? []) member.send(...message);
  }

  list(metadata: RoomMetadata): void {
    if (isDeepStrictEqual(metadata, this.listed)) return;
    this.listed = metadata;
    this.isListingSaved = false;
    this.outlet.list(metadata, metadata.players + metadata.spectators);
  }

  private announce(): void {
    const messages = this.writer.announce?.(this.match);
    if (messages) for (const message of messages) this.outlet.broadcast(message);
  }
}
