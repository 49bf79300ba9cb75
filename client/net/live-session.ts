import type { GameFacts } from '../../engine/facts.ts';
import { encodeInput } from '../../schema/input.ts';
import {
  type ClientMessage,
  CloseCode,
  RECONNECT_SECONDS,
  RefusalCode,
  type ServerMessages,
} from '../../schema/messages.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import { InputHistory } from './input-history.ts';
import type { Link } from './link.ts';
import { Mailbox } from './mailbox.ts';
import { reconnect } from './reconnect.ts';
import type {
  LinkStats,
  Session,
  SessionError,
  SessionRequest,
  SessionStatus,
  Unsubscribe,
} from './session.ts';
import { Signal } from './signal.ts';
import { TickClock } from './tick-clock.ts';

const BEAT_MS = 100;
/** Silence is counted in beats, not time: a page that was frozen has frames waiting to be read. */
const SILENT_BEATS = 20;
const TRAFFIC_WINDOW_MS = 1000;
const DELIBERATE_CLOSES: number[] = Object.values(CloseCode);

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
  readonly stats: LinkStats = { roundTripMs: 0, bytesPerSecond: 0, correction: 0, lateInputs: 0 };
  status: SessionStatus = { kind: 'connected' };

  private readonly stateChanged = new Signal<State>();
  private readonly statusChanged = new Signal<SessionStatus>();
  private readonly inputSent = new Signal();
  readonly onState = this.stateChanged.on;
  readonly onStatus = this.statusChanged.on;
  readonly onInput = this.inputSent.on;

  private readonly endpoint: string;
  private readonly mailbox = new Mailbox();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  private readonly ended = new AbortController();
  /** Sent while the link was down: the last of each type goes out when it is back. */
  private readonly unsent = new Map<ClientMessage, Uint8Array | undefined>();
  private buttons = 0;
  private quietBeats = 0;
  private giveUpAtMs = 0;
  private traffic = { bytes: 0, sinceMs: performance.now() };

  constructor(
    { endpoint, destination, options }: SessionRequest,
    readonly game: GameFacts,
    private link: Link<State>,
  ) {
    this.endpoint = endpoint;
    this.roomId = link.roomId;
    this.sessionId = link.sessionId;
    this.spectating = options.spectate === true;
    this.redirected =
      destination.kind === 'room' && cleanRoomCode(destination.roomId) !== link.roomId;
    this.clock = new TickClock(game.tickMs);
    this.adopt(link);
  }

  get state(): State {
    return this.link.state;
  }

  get resumeToken(): string {
    return this.link.resumeToken ?? '';
  }

  setButtons(buttons: number): void {
    if (buttons === this.buttons) return;
    this.buttons = buttons;
    if (this.status.kind === 'connected') this.sendButtons();
  }

  finishLoading(): void {
    if (this.status.kind === 'connected' && !this.spectating) this.sendButtons();
  }

  send(type: ClientMessage, bytes?: Uint8Array): void {
    if (this.status.kind === 'connected') this.link.send(type, bytes);
    else this.unsent.set(type, bytes);
  }

  leave(): void {
    this.link.leave();
    this.close(CloseCode.LEFT, 'You left the room.');
  }

  onMessage<Type extends keyof Messages & string>(
    type: Type,
    listener: (message: Messages[Type]) => void,
  ): Unsubscribe {
    return this.mailbox.on(type, listener as (message: unknown) => void);
  }

  private adopt(link: Link<State>): void {
    this.link = link;
    this.quietBeats = 0;
    this.clock.restart();
    this.probe();
    // The server releases every button when a socket drops.
    this.inputs.clear();
    this.takeState();
    if (this.buttons !== 0) this.sendButtons();
    for (const [type, bytes] of this.unsent) link.send(type, bytes);
    this.unsent.clear();
    this.setStatus({ kind: 'connected' });
    link.listen({
      frame: (bytes) => {
        this.quietBeats = 0;
        this.traffic.bytes += bytes;
      },
      state: () => this.takeState(),
      message: (type, message) => {
        if (type === 'clock') this.takeAnswer(message as ServerMessages['clock']);
        this.mailbox.deliver(type, message);
      },
      closed: (code, reason) => {
        if (DELIBERATE_CLOSES.includes(code)) this.close(code, reason);
        else this.recover();
      },
    });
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

  private sendButtons(): void {
    const input = this.inputs.record(Math.floor(this.clock.tick) + 1, this.buttons);
    this.link.send('input', encodeInput(this.clock.synced ? input : { buttons: this.buttons }));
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
    if (this.status.kind === 'reconnecting') this.countDown(this.status.secondsLeft);
    else if (++this.quietBeats > SILENT_BEATS) this.recover();
    else this.probe();
  }

  private recover(): void {
    this.link.abandon();
    this.giveUpAtMs = performance.now() + RECONNECT_SECONDS * 1000;
    this.setStatus({ kind: 'reconnecting', secondsLeft: RECONNECT_SECONDS });
    reconnect<State>(this.endpoint, this.resumeToken, this.ended.signal).then(
      (link) => (this.ended.signal.aborted ? link.leave() : this.adopt(link)),
      ({ code, message }: SessionError) => this.close(code, message),
    );
  }

  private countDown(shownSeconds: number): void {
    const secondsLeft = Math.ceil((this.giveUpAtMs - performance.now()) / 1000);
    if (secondsLeft <= 0)
      this.close(RefusalCode.EXPIRED, 'The connection did not come back in time.');
    else if (secondsLeft !== shownSeconds) this.setStatus({ kind: 'reconnecting', secondsLeft });
  }

  private close(code: number, reason: string): void {
    if (this.ended.signal.aborted) return;
    this.ended.abort();
    clearInterval(this.timer);
    this.setStatus({ kind: 'closed', code, reason });
  }

  private setStatus(status: SessionStatus): void {
    this.status = status;
    this.statusChanged.emit(status);
  }
}
