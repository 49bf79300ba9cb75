import { isDeepStrictEqual } from 'node:util';
import type { Match } from '../../engine/match.ts';
import { BATCH_MS } from '../../schema/socket-flags.ts';
import type { StateWriter } from '../../schema/wire.ts';
import type { RoomMetadata } from '../listing.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';
import { PatchRate } from './patch-rate.ts';
import type { Outlet } from './peer.ts';

/** What goes out of a room, and when: patches, the game's own messages, and the listing. */
export class Publisher {
  /** Set it for news that should not wait for its patch. It then goes after the next tick. */
  isPatchWanted = false;
  private listed: RoomMetadata | undefined;
  private isListingSaved = true;
  private readonly rate: PatchRate;
  private readonly ticksPerBatch: number;

  constructor(
    private readonly match: Match,
    private readonly writer: StateWriter<unknown>,
    private readonly outlet: Outlet,
    members: Members,
  ) {
    this.rate = new PatchRate(match, members, writer);
    this.ticksPerBatch = Math.max(1, Math.floor(BATCH_MS / match.game.tickMs));
  }

  /** If the coming tick has a patch whatever happens in it, the game's time between two. */
  get patchGapMs(): number | undefined {
    const { tick, game } = this.match;
    return this.rate.isDueOn(tick + 1) ? game.ticksPerPatch * game.tickMs : undefined;
  }

  afterTick(): void {
    const { match, writer } = this;
    const isDue = this.isPatchWanted || this.rate.isDueOn(match.tick);
    if (isDue || writer.hasNews?.(match)) this.sendPatch();
    else this.announce();
    if (match.tick % this.ticksPerBatch === 0) this.outlet.sendBatches();
    // Once a tick at most, however many have joined.
    if (!this.isListingSaved) this.outlet.saveListing();
    this.isListingSaved = true;
  }

  sendPatch(): void {
    const { match, writer } = this;
    this.announce();
    this.isPatchWanted = false;
    this.rate.noteSent();
    writer.state.tick = match.tick;
    writer.write(match);
    this.outlet.sendPatch();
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
