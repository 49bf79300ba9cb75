import type { GameFacts } from '../../engine/facts.ts';
import type { OptionValue } from '../../engine/options.ts';
import { encodeCommand, encodeInput } from '../../schema/input.ts';
import {
  type ClientMessage,
  CloseCode,
  RECONNECT_SECONDS,
  RefusalCode,
  type RoomEnd,
  type ServerMessages,
} from '../../schema/messages.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import { BATCH_MS } from '../../schema/socket-flags.ts';
import { after, childLifetime } from '../ui/lifetime.ts';
import { InputHistory } from './input-history.ts';
import type { Link } from './link.ts';
import { Mailbox } from './mailbox.ts';
import { reconnect } from './reconnect.ts';
import type {
  LinkStats,
  Session,
  SessionEnd,
  SessionError,
  SessionRequest,
  SessionStatus,
  Unsubscribe,
} from './session.ts';
import { Signal } from './signal.ts';
import { TickClock } from './tick-clock.ts';

const BEAT_MS = 100;
/** Silence is counted in beats, not time: a page that was frozen has frames waiting to be read. */
const SILENT_BEATS = 7;
/** After this many, the socket may be dead, so the session asks for another. */
const RECONNECT_BEATS = 20;
/** The server waits this long for a reloaded page. After it, holding input back only harms. */
const MAX_LOADING_MS = 8000;
/** A stick moves all the time, and the server takes only so many messages a second. */
const ANALOG_INTERVAL_MS = 25;
const TRAFFIC_WINDOW_MS = 1000;
const DELIBERATE_CLOSES: number[] = Object.values(CloseCode);

/** The attempts to get a new socket, during which a silent one may still come back to life. */
interface Recovery {
  attempts: AbortController;
  giveUpAtMs: number;
  canKeepSocket: boolean;
}

/** A session over one link after another. */
export class LiveSession<State extends { tick: number }, Messages> implements Session<
  State,
  Messages
> {
  readonly roomId: string;
  readonly sessionId: string;
  readonly spectating: boolean;
  readonly redirected: boolean;
  readonly clock: TickClock;
  readonly inputs = new InputHistory();
  readonly stats: LinkStats = {
    roundTripMs: 0,
    bytesPerSecond: 0,
    correction: 0,
    lateInputs: 0,
    isSilent: false,
  };
  status: SessionStatus = { kind: 'connected' };

  private readonly stateChanged = new Signal<State>();
  private readonly statusChanged = new Signal<SessionStatus>();
  private readonly inputSent = new Signal();
  readonly onState = this.stateChanged.on;
  readonly onStatus = this.statusChanged.on;
  readonly onInput = this.inputSent.on;

  private readonly endpoint: string;
  private readonly isSparse: boolean;
  private readonly mailbox = new Mailbox();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  private readonly ended = new AbortController();
  /** Sent while the link was down: the last of each message or command goes out when it is back. */
  private readonly unsent = new Map<string, [ClientMessage, Uint8Array?]>();
  private input = 0;
  private inputSentAtMs = -Infinity;
  private inputTimer: ReturnType<typeof setTimeout> | undefined;
  private quietBeats = 0;
  private isLoading: boolean;
  private recovery: Recovery | undefined;
  private closing: RoomEnd | undefined;
  /** From the room's word that it is moving, until the next socket. */
  private move: ServerMessages['moving'] | undefined;
  private traffic = { bytes: 0, sinceMs: performance.now() };

  constructor(
    { endpoint, destination, options, isSparse = false }: SessionRequest,
    readonly game: GameFacts,
    private link: Link<State>,
  ) {
    this.endpoint = endpoint;
    this.isSparse = isSparse;
    this.roomId = link.roomId;
    this.sessionId = link.sessionId;
    this.spectating = options.spectate === true;
    this.redirected =
      destination.kind === 'room' && cleanRoomCode(destination.roomId) !== link.roomId;
    this.clock = new TickClock(game.tickMs);
    if (isSparse && this.spectating) this.clock.batchMs = BATCH_MS;
    this.isLoading = destination.kind === 'resume';
    if (this.isLoading) after(MAX_LOADING_MS, this.ended.signal, () => this.finishLoading());
    this.adopt(link);
  }

  get state(): State {
    return this.link.state;
  }

  get resumeToken(): string {
    return this.link.resumeToken ?? '';
  }

  setInput(input: object): void {
    this.setPacked(this.game.input.pack(input));
  }

  setPacked(input: number): void {
    if (input === this.input) return;
    const isButton = ((input ^ this.input) & this.game.input.buttonMask) !== 0;
    this.input = input;
    const send = () => this.status.kind === 'connected' && this.sendInput();
    const waitMs = isButton ? 0 : this.inputSentAtMs + ANALOG_INTERVAL_MS - performance.now();
    clearTimeout(this.inputTimer);
    if (waitMs > 0) this.inputTimer = setTimeout(send, waitMs);
    else send();
  }

  finishLoading(): void {
    if (!this.isLoading) return;
    this.isLoading = false;
    if (this.status.kind === 'connected') this.sendInput();
  }

  command(name: string, value: OptionValue): void {
    this.send('command', encodeCommand(this.game.commands, name, value), `command ${name}`);
  }

  send(type: ClientMessage, bytes?: Uint8Array, key: string = type): void {
    if (this.status.kind === 'connected') this.link.send(type, bytes);
    else this.unsent.set(key, [type, bytes]);
  }

  leave(): void {
    this.sendUnsent();
    this.link.leave();
    this.close({ code: CloseCode.LEFT, message: 'You left the room.' });
  }

  onMessage<Type extends keyof Messages & string>(
    type: Type,
    listener: (message: Messages[Type]) => void,
  ): Unsubscribe {
    return this.mailbox.on(type, listener as (message: unknown) => void);
  }

  private adopt(link: Link<State>): void {
    if (link !== this.link) this.link.abandon();
    this.link = link;
    this.quietBeats = 0;
    this.clock.restart();
    // A move keeps the inputs, but the server releases every button when a socket drops.
    if (this.move) this.clock.resumeAt(link.state.tick);
    else this.inputs.clear();
    this.move = undefined;
    this.probe();
    this.takeState();
    this.carryOn();
    link.listen({
      frame: (bytes) => this.takeFrame(bytes),
      state: () => this.takeState(),
      message: (type, message) => {
        if (type === 'clock') this.takeAnswer(message as ServerMessages['clock']);
        if (type === 'closing') this.closing = (message as ServerMessages['closing']).cause;
        if (type === 'moving') this.move = message as ServerMessages['moving'];
        this.mailbox.deliver(type, message);
      },
      closed: (code, message) => this.takeClose({ code, message }),
    });
  }

  private carryOn(): void {
    // The input may have changed meanwhile, or the page finished loading.
    if (this.recovery) this.sendInput();
    this.recovery?.attempts.abort();
    this.recovery = undefined;
    this.stats.isSilent = false;
    this.sendUnsent();
    this.setStatus({ kind: 'connected' });
  }

  private takeFrame(bytes: number): void {
    this.quietBeats = 0;
    this.traffic.bytes += bytes;
    if (this.recovery?.canKeepSocket) this.carryOn();
  }

  private takeClose(end: SessionEnd): void {
    // The session's own new socket replaces the old one too.
    const isOwnDoing = end.code === CloseCode.REPLACED && this.recovery?.canKeepSocket === false;
    if (DELIBERATE_CLOSES.includes(end.code) && !isOwnDoing) this.close(end);
    else if (this.recovery) this.recovery.canKeepSocket = false;
    else this.recover(false);
  }

  private takeState(): void {
    this.clock.hear(this.state.tick);
    this.stateChanged.emit(this.state);
    this.inputs.confirm(this.state.tick);
  }

  private takeAnswer({ tick, lateInputs }: ServerMessages['clock']): void {
    // The first count may be from before a reload.
    this.clock.answer(tick, this.clock.synced && lateInputs > this.stats.lateInputs);
    this.stats.lateInputs = lateInputs;
    this.stats.roundTripMs = this.clock.roundTripMs;
  }

  private sendUnsent(): void {
    for (const [type, bytes] of this.unsent.values()) this.link.send(type, bytes);
    this.unsent.clear();
  }

  private sendInput(): void {
    if (this.isLoading || this.spectating) return;
    this.inputSentAtMs = performance.now();
    const stamped = this.inputs.record(Math.floor(this.clock.tick) + 1, this.input);
    const sent = this.clock.synced ? stamped : { input: this.input };
    this.link.send('input', encodeInput(sent, this.game.input.bytes));
    this.inputSent.emit();
  }

  private probe(): void {
    if (this.clock.startProbe()) this.link.send('clock');
  }

  private beat(): void {
    const nowMs = performance.now();
    const windowMs = nowMs - this.traffic.sinceMs;
    if (windowMs >= TRAFFIC_WINDOW_MS) {
      this.stats.bytesPerSecond = Math.round((this.traffic.bytes * 1000) / windowMs);
      this.traffic = { bytes: 0, sinceMs: nowMs };
    }
    const patchBeats = (this.game.ticksPerPatch * this.game.tickMs) / BEAT_MS;
    this.stats.isSilent = ++this.quietBeats > SILENT_BEATS + patchBeats;
    if (this.recovery) this.countDown(this.recovery);
    else if (this.quietBeats > RECONNECT_BEATS) this.recover(true);
    else this.probe();
  }

  private recover(canKeepSocket: boolean): void {
    const attempts = childLifetime(this.ended.signal);
    const giveUpAtMs = performance.now() + (this.move?.seconds ?? RECONNECT_SECONDS) * 1000;
    const recovery = (this.recovery = { attempts, giveUpAtMs, canKeepSocket });
    this.countDown(recovery);
    const seat = {
      endpoint: this.endpoint,
      token: this.resumeToken,
      flags: () => ({ loading: this.isLoading, sparse: this.isSparse }),
      onReserved: () => (recovery.canKeepSocket = false),
    };
    reconnect<State>(seat, attempts.signal).then(
      (link) => (this.ended.signal.aborted ? link.leave() : this.adopt(link)),
      ({ code, message, reason }: SessionError) => {
        if (!attempts.signal.aborted) this.close({ code, message, refusal: reason });
      },
    );
  }

  private countDown({ giveUpAtMs }: Recovery): void {
    const secondsLeft = Math.ceil((giveUpAtMs - performance.now()) / 1000);
    if (secondsLeft <= 0) {
      const message = 'The connection did not come back in time.';
      this.close({ code: RefusalCode.EXPIRED, message, refusal: 'expired' });
    } else if (this.status.kind !== 'reconnecting' || secondsLeft !== this.status.secondsLeft) {
      this.setStatus({ kind: 'reconnecting', secondsLeft, ...(this.move && { isHeld: true }) });
    }
  }

  private close(end: SessionEnd): void {
    if (this.ended.signal.aborted) return;
    this.ended.abort();
    clearInterval(this.timer);
    this.link.abandon();
    // A room that was not resumed has ended with its server.
    const isLostInMove = this.move && end.refusal;
    this.setStatus({ kind: 'closed', ...end, closing: isLostInMove ? 'stopping' : this.closing });
  }

  private setStatus(status: SessionStatus): void {
    this.status = status;
    this.statusChanged.emit(status);
  }
}
