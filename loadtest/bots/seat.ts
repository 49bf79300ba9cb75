import { randomInt } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Protocol, type Room } from 'colyseus.js';
import { encodeInput } from '../../schema/input.ts';
import type { ClientMessage } from '../../schema/messages.ts';
import type { Tally } from './tally.ts';

const NO_BYTES = new Uint8Array();
const LONGEST_SHORT_FRAME_BYTES = 125;
const PING_BYTES = 2;

export interface Ticked {
  tick: number;
}

/** How to play one game. */
export interface Player<State extends Ticked = Ticked> {
  /** Bots that share a class decode faster than with the one that each would build by itself. */
  State: new () => State;
  /** The size of the game's input, if it is not one byte. */
  inputBytes?: number;
  /** Called once for each connection, when its state has come. */
  play(seat: Seat<State>): void;
}

/** A bot's hands and eyes on one connection. It measures what passes through them. */
export class Seat<State extends Ticked = Ticked> {
  /** The buttons that it holds. */
  held = 0;
  inputsSent = 0;
  /** Patches are then counted, and not decoded. */
  skipsPatches = false;
  readonly sinceMs = performance.now();
  /** For the game's bot. */
  readonly mind = { seed: randomInt(2 ** 32) };
  heardAtMs = this.sinceMs;
  private pressedAtMs: number | undefined;
  private readonly timers: NodeJS.Timeout[] = [];

  constructor(
    readonly room: Room<Ticked>,
    readonly tally: Tally,
    private readonly inputBytes?: number,
  ) {
    const { ws } = room.connection.transport as unknown as { ws: WebSocket };
    const deliver = ws.onmessage;
    ws.onmessage = (event: MessageEvent<ArrayBuffer>) => {
      const frame = new Uint8Array(event.data);
      tally.traffic.bytes += frame.length + (frame.length > LONGEST_SHORT_FRAME_BYTES ? 4 : 2);
      if (!this.skipsPatches || frame[0] !== Protocol.ROOM_STATE_PATCH) deliver?.call(ws, event);
    };
    // From Node 22 on the SDK uses Node's own WebSocket, which does not tell of pings.
    if (ws instanceof EventEmitter) ws.on('ping', () => (tally.traffic.bytes += PING_BYTES));
    room.onStateChange((state) => {
      this.countSilence();
      tally.traffic.recordTick(room.roomId, state.tick, this.heardAtMs);
    });
    room.onLeave(() => this.timers.forEach(clearInterval));
  }

  get state(): State {
    return this.room.state as State;
  }

  onState(listener: (state: State) => void): void {
    this.room.onStateChange(() => listener(this.state));
  }

  /**
   * Holds these buttons, unless the last change has yet to show. With one change in flight at a
   * time, its delay is known exactly.
   */
  hold(buttons: number): void {
    if (buttons === this.held || this.pressedAtMs !== undefined) return;
    this.held = buttons;
    this.pressedAtMs = performance.now();
    this.sendButtons();
  }

  /** The buttons that the server says it applied; nothing while the game applies none. */
  shown(buttons: number | undefined): void {
    if (this.pressedAtMs === undefined) return;
    if (buttons === this.held) this.tally.traffic.inputDelays.recordSince(this.pressedAtMs);
    if (buttons === this.held || buttons === undefined) this.pressedAtMs = undefined;
  }

  sendButtons(): void {
    this.inputsSent++;
    this.tally.traffic.inputs++;
    this.send('input', encodeInput({ input: this.held }, this.inputBytes));
  }

  send(type: ClientMessage, bytes: Uint8Array = NO_BYTES): void {
    if (this.room.connection.isOpen) this.room.sendBytes(type, bytes);
  }

  /** Repeats `work` for as long as the connection lasts. */
  every(intervalMs: number, work: () => void): void {
    this.timers.push(setInterval(work, intervalMs));
  }

  /** Counts the time since the last patch: on each one, and when a stay or a measurement ends. */
  countSilence(): void {
    const { traffic } = this.tally;
    const nowMs = performance.now();
    const silenceMs = nowMs - Math.max(this.heardAtMs, traffic.startMs);
    traffic.longestSilenceMs = Math.max(traffic.longestSilenceMs, silenceMs);
    traffic.connectedMs += silenceMs;
    this.heardAtMs = nowMs;
  }
}
