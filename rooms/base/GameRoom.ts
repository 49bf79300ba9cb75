import type { Schema } from '@colyseus/schema';
import { decodeInput, MAX_INPUT_LEAD_MS } from '../../schema/input.ts';
import {
  type ClientMessage,
  CloseCode,
  type RoomEnd,
  type ServerMessages,
} from '../../schema/messages.ts';
import { cleanName } from '../../schema/names.ts';
import { variantOf } from '../../engine/options.ts';
import type { RoomSetup } from '../hosted-room.ts';
import type { Connection } from './connection.ts';
import { JOIN_SECONDS, RENAME_INTERVAL_SECONDS } from '../limits.ts';
import type { Room } from '@colyseus/core';
import type { GameStatus, Listing } from '../listing.ts';
import type { Member } from './member.ts';
import { SeatedRoom } from './SeatedRoom.ts';

const CLOSES: Record<RoomEnd, [number, string]> = {
  empty: [CloseCode.ROOM_CLOSED, 'Everyone has left.'],
  operator: [CloseCode.ROOM_CLOSED, 'An operator closed this room.'],
  idle: [CloseCode.ROOM_CLOSED, 'Nobody has played here for 10 minutes.'],
  reclaimed: [CloseCode.ROOM_CLOSED, 'Nobody was playing here, and the server needed the room.'],
  failed: [CloseCode.ROOM_FAILED, 'This room hit an error and was closed.'],
  stopping: [CloseCode.SERVER_STOPPING, 'The server is stopping.'],
};

export type TickedState = Schema & { tick: number };

/**
 * What every game builds on. A game supplies `step` and `publish`, with `onSit` and `onStand`;
 * this class runs the ticks, applies inputs on the right one, and closes the room in good order.
 */
export abstract class GameRoom<
  State extends TickedState = TickedState,
  Messages extends ServerMessages = ServerMessages,
> extends SeatedRoom<State> {
  private variant = '';
  private playedAtTick = 0;
  private markClosed: (end: RoomEnd) => void = () => {};
  readonly closed = new Promise<RoomEnd>((resolve) => (this.markClosed = resolve));
  private stopTicking = () => {};
  private closing: Promise<void> | undefined;
  private isListingStale = false;
  private isPatchWanted = false;
  private hasFailed = false;
  private drainEndsAtTick: number | undefined;
  /** A new room waits for its first reservation; after that it closes as soon as it is empty. */
  private staysOpenUntilTick = 0;

  /** Simulates tick `this.tick`, with each player's `member.buttons`. */
  protected abstract step(): void;
  /** Copies the simulation into `this.state`, just before a patch. */
  protected abstract publish(): void;

  /** A player sent `ready`. */
  protected onReady?(member: Member): void;
  /** A seated player's `name` has changed. */
  protected onRename?(member: Member): void;
  /** Someone joined, reconnected or sent `resync`, and needs whatever is not in the state. */
  protected onResync?(member: Member): void;
  /** Work to wait for before the sockets close, such as telling players their scores. */
  protected beforeClose?(): Promise<unknown>;

  protected status(): GameStatus {
    return { bots: 0, phase: 'playing' };
  }

  /** Whether closing now would cut a game short. A drain waits while this holds. */
  get isInPlay(): boolean {
    return this.seatsTaken > 0;
  }

  get idleSeconds(): number {
    return ((this.tick - this.playedAtTick) * this.spec.tickMs) / 1000;
  }

  declare listing: Room['listing'] & Listing;

  override onCreate({ roomId, isPrivate, options, services }: RoomSetup): void {
    this.roomId = roomId;
    this.variant = variantOf(options);
    this.services = services;
    this.listing.private = isPrivate;
    this.staysOpenUntilTick = this.ticksIn(JOIN_SECONDS);
    this.onMembersChange();
    this.stopTicking = services.ticker.every(this.spec.tickMs, () => this.guard(this.runTick));
  }

  /** Takes no more players, and warns those who are here. */
  beginDrain(seconds: number): void {
    this.isAdmitting = false;
    this.onMembersChange();
    this.drainEndsAtTick = this.tick + this.ticksIn(seconds);
    for (const member of this.members.values()) this.warnOfDrain(member);
  }

  /** Ends every game in the room as if its player had left, then closes the sockets. */
  close(end: RoomEnd): Promise<RoomEnd> {
    // Deferred, so that a hook that is running finishes with the room as it found it.
    this.closing ??= Promise.resolve().then(() => this.shutDown(end));
    this.isAdmitting = false;
    this.stopTicking();
    return this.closed;
  }

  /** The monitor's "dispose". */
  override async disconnect(): Promise<void> {
    await this.close('operator');
  }

  /** The monitor's "disconnect". The stock one looks like a drop, so the client would return. */
  _forceClientDisconnect(sessionId: string): void {
    const member = this.members.get(sessionId);
    if (member) this.guard(() => this.expel(member, CloseCode.KICKED, 'An operator removed you.'));
  }

  protected get isClosing(): boolean {
    return this.closing !== undefined;
  }

  /** Sends a patch after this tick or the next, for news that should not wait its turn. */
  protected patchSoon(): void {
    this.isPatchWanted = true;
  }

  protected tell<Type extends keyof Messages & string>(
    member: Member,
    type: Type,
    message: Messages[Type],
  ): void {
    if (member.connection) this.post(type, message, [member.connection]);
  }

  protected tellAll<Type extends keyof Messages & string>(type: Type, message: Messages[Type]) {
    this.post(type, message);
  }

  /** Stamps and queues a seated player's input, and returns the tick on which it takes effect. */
  protected onInput(member: Member, buttons: number, stamp = this.tick + 1): number {
    this.playedAtTick = this.tick;
    const isLate = stamp <= this.tick;
    if (isLate) member.lateInputs++;
    this.services.observer.inputReceived(isLate);
    const latest = this.tick + this.ticksIn(MAX_INPUT_LEAD_MS / 1000);
    const tick = Math.max(this.tick + 1, Math.min(stamp, latest));
    member.inputs.push(tick, buttons);
    return tick;
  }

  /** Call it when `status()` has changed. */
  protected override onMembersChange(): void {
    const players = this.seatsTaken;
    const open = this.hasPlaceFor({ spectate: false });
    const spectators = this.members.size - players;
    this.listing.clients = this.members.size;
    this.listing.metadata = {
      ...this.status(),
      players,
      spectators,
      open,
      variant: this.variant,
      seats: this.spec.seats,
    };
    this.isListingStale = true;
    if (this.members.size > 0) this.staysOpenUntilTick = 0;
    this.closeIfDeserted();
  }

  protected override writeState(): void {
    this.isPatchWanted = false;
    this.state.tick = this.tick;
    this.publish();
  }

  protected override onSynced(connection: Connection): void {
    const member = this.memberOn(connection);
    if (!member) return;
    this.onResync?.(member);
    this.warnOfDrain(member);
  }

  protected override onData(connection: Connection, type: ClientMessage, bytes: Buffer): void {
    const member = this.memberOn(connection);
    if (member?.presence !== 'present' || this.isClosing) return;
    switch (type) {
      case 'input': {
        const { buttons, tick } = decodeInput(bytes);
        if (member.isPlayer) this.onInput(member, buttons, tick);
        return;
      }
      case 'name':
        member.nextName = bytes.toString();
        return;
      case 'ready':
        if (member.isPlayer) this.onReady?.(member);
        return;
      case 'resync':
        return this.onResync?.(member);
      case 'clock': {
        const tick = this.tick + this.services.ticker.fractionElapsed(this.spec.tickMs);
        return this.tell(member, 'clock', { tick, lateInputs: member.lateInputs });
      }
    }
  }

  protected override onFailure(error: unknown): void {
    if (!this.hasFailed) {
      this.services.log.error({ err: error, roomId: this.roomId, game: this.game }, 'Room failed');
    }
    this.hasFailed = true;
    void this.close('failed');
  }

  private readonly runTick = (): void => {
    for (const member of this.members.values()) {
      member.buttons = member.inputs.take(this.tick + 1);
      this.renameIfDue(member);
      this.expireIfOverdue(member);
    }
    this.tick++;
    this.step();
    if (this.isPatchWanted || this.tick % this.spec.ticksPerPatch === 0) this.sendPatch();
    this.closeIfDeserted();
    if (this.isListingStale) this.saveListing();
  };

  private warnOfDrain(member: Member): void {
    if (this.drainEndsAtTick === undefined) return;
    const seconds = Math.round(((this.drainEndsAtTick - this.tick) * this.spec.tickMs) / 1000);
    this.tell(member, 'draining', { seconds: Math.max(0, seconds) });
  }

  private closeIfDeserted(): void {
    if (this.members.size > 0 || this.tick < this.staysOpenUntilTick) return;
    void this.close('empty');
  }

  private renameIfDue(member: Member): void {
    if (member.nextName === undefined || this.tick < member.mayRenameAtTick) return;
    member.name = cleanName(member.nextName);
    member.nextName = undefined;
    member.mayRenameAtTick = this.tick + this.ticksIn(RENAME_INTERVAL_SECONDS);
    if (member.hasSeat) this.onRename?.(member);
    this.patchSoon();
  }

  /** Not awaited: a game never waits for the fleet's directory. */
  private saveListing(): void {
    this.isListingStale = false;
    Promise.resolve(this.listing.save()).catch((error: unknown) => {
      this.services.log.debug({ err: error, roomId: this.roomId }, 'Listing not saved');
    });
  }

  private async shutDown(end: RoomEnd): Promise<void> {
    const [code, reason] = CLOSES[end];
    const members = [...this.members.values()];
    for (const member of members) this.guard(() => this.standUp(member));
    await this.beforeClose?.();
    this.post('closing', { cause: end });
    for (const member of members) this.guard(() => this.expel(member, code, reason));
    await super.disconnect();
    this.markClosed(end);
  }
}
