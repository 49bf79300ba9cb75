import type { GameFacts } from '../../engine/facts.ts';
import type { OptionValue } from '../../engine/options.ts';
import type { RefusalReason } from '../../schema/api.ts';
import type { ClientMessage, JoinOptions, RoomEnd, ServerMessages } from '../../schema/messages.ts';
import type { BanNotice } from '../../schema/players.ts';
import type { SeatReservation } from '../../schema/queue.ts';
import type { InputHistory } from './input-history.ts';
import type { Clock } from './tick-clock.ts';

export type Unsubscribe = () => void;

/** Which room to enter. */
export type Destination =
  | { kind: 'public' | 'private'; game: string }
  /** If that room is full, the server finds a public one, unless `redirect` is false. */
  | { kind: 'room'; roomId: string; redirect?: boolean }
  /** One that the queue has given. */
  | { kind: 'seat'; seat: SeatReservation }
  /** The seat that a page had before it was reloaded. */
  | { kind: 'resume'; token: string };

export interface SessionRequest {
  /** The server's HTTP address, with its base path. */
  endpoint: string;
  /** Those that the caller can play. A code may lead to a room of any game. */
  games: readonly GameFacts[];
  destination: Destination;
  /** With the game's own, for a new room. */
  options: JoinOptions;
  /** Who the player is. */
  token?: string;
  /** The caller draws what a model predicts, and so can do with fewer packets. */
  isSparse?: boolean;
}

/** How a session ended. */
export interface SessionEnd {
  /** A `CloseCode`, or the `RefusalCode` that ended the attempts to reconnect. */
  code: number;
  message: string;
  /** What the room said before it closed. Older servers say nothing. */
  closing?: RoomEnd;
  /** Why the server would not give the seat back. */
  refusal?: RefusalReason;
}

/** Whether the link to the room is up, being mended, or gone for good. */
export type SessionStatus =
  | { kind: 'connected' }
  /** `isHeld`: the room is moving to another process, and its game waits. */
  | { kind: 'reconnecting'; secondsLeft: number; isHeld?: true }
  | ({ kind: 'closed' } & SessionEnd);

export interface LinkStats {
  roundTripMs: number;
  bytesPerSecond: number;
  /** The latest correction to the player's own prediction, in the game's units. */
  correction: number;
  /** Inputs that have reached the server after their tick. */
  lateInputs: number;
  /** News from the room is overdue. If that lasts, the session starts to reconnect. */
  isSilent: boolean;
}

/** The `code` when the server gave no answer at all. */
export const UNREACHABLE = 0;

/** Why a room could not be entered. `code` is a `RefusalCode`, a `CloseCode` or `UNREACHABLE`. */
export class SessionError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly reason?: RefusalReason,
    /** With the reason `banned`. */
    readonly ban?: BanNotice,
  ) {
    super(message);
    this.name = 'SessionError';
  }
}

/** One player's or spectator's stay in one room. It outlives the sockets that carry it. */
export interface Session<
  State extends { tick: number } = { tick: number },
  Messages = ServerMessages,
> {
  readonly game: GameFacts;
  readonly roomId: string;
  readonly sessionId: string;
  readonly spectating: boolean;
  /** The room that was asked for was full, and this is another. */
  readonly redirected: boolean;
  /** Continues this session after a page reload. It changes with each new socket. */
  readonly resumeToken: string;
  /** Filled from the start, and a new object with each new socket. */
  readonly state: State;
  readonly status: SessionStatus;
  readonly stats: LinkStats;
  readonly clock: Clock;
  /** The player's recent changes of input, with the ticks that they were stamped for. */
  readonly inputs: Pick<InputHistory, 'after'>;

  /** The input held now, as the game declares it. It is stamped and sent when it changes. */
  setInput(input: object): void;
  /** The same, already packed. For a game with only buttons, that is their bits. */
  setPacked(input: number): void;
  /** Throws unless the game declares this command with this value. */
  command(name: string, value: OptionValue): void;
  /** A resumed session sends no input, and its player counts as away, until this is called. */
  finishLoading(): void;
  /** While the link is down, the last message with each `key` waits for it. By default, its type. */
  send(
    type: Exclude<ClientMessage, 'input' | 'clock' | 'command'>,
    bytes?: Uint8Array,
    key?: string,
  ): void;
  leave(): void;

  onState(listener: (state: State) => void): Unsubscribe;
  onStatus(listener: (status: SessionStatus) => void): Unsubscribe;
  /** A change of input has been stamped and sent. */
  onInput(listener: () => void): Unsubscribe;
  /** A type's first listener also gets the last such message that came before it, if any. */
  onMessage<Type extends keyof Messages & string>(
    type: Type,
    listener: (message: Messages[Type]) => void,
  ): Unsubscribe;
}
