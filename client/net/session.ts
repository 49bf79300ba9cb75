import type { GameFacts } from '../../engine/facts.ts';
import type { ClientMessage, JoinOptions, ServerMessages } from '../../schema/messages.ts';
import type { InputHistory } from './input-history.ts';
import type { Clock } from './tick-clock.ts';

export type Unsubscribe = () => void;

/** Which room to enter. */
export type Destination =
  | { kind: 'public' | 'private'; game: string }
  | { kind: 'room'; roomId: string }
  | { kind: 'resume'; token: string };

export interface SessionRequest {
  /** The server's HTTP origin. */
  endpoint: string;
  /** Those that the caller can play. A code may lead to a room of any game. */
  games: readonly GameFacts[];
  destination: Destination;
  options: JoinOptions;
}

export type SessionStatus =
  | { kind: 'connected' }
  | { kind: 'reconnecting'; secondsLeft: number }
  /** `code` is a `CloseCode`, or the `RefusalCode` that ended the attempts to reconnect. */
  | { kind: 'closed'; code: number; reason: string };

export interface LinkStats {
  roundTripMs: number;
  bytesPerSecond: number;
  /** The latest correction to the player's own prediction, in the game's units. */
  correction: number;
  /** Inputs that have reached the server after their tick. */
  lateInputs: number;
}

/** The `code` when the server gave no answer at all. */
export const UNREACHABLE = 0;

/** Why a room could not be entered. `code` is a `RefusalCode`, a `CloseCode` or `UNREACHABLE`. */
export class SessionError extends Error {
  constructor(
    readonly code: number,
    message: string,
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
  /** Continues this session after a page reload. It changes with each reconnection. */
  readonly resumeToken: string;
  /** Filled from the start, and a new object after each reconnection. */
  readonly state: State;
  readonly status: SessionStatus;
  readonly stats: LinkStats;
  readonly clock: Clock;
  /** The player's recent changes of buttons, with the ticks that they were stamped for. */
  readonly inputs: Pick<InputHistory, 'after'>;

  /** The buttons held now. They are stamped and sent when they change. */
  setButtons(buttons: number): void;
  /** A resumed session sends no buttons, and its player counts as away, until this is called. */
  finishLoading(): void;
  send(type: Exclude<ClientMessage, 'input' | 'clock'>, bytes?: Uint8Array): void;
  leave(): void;

  onState(listener: (state: State) => void): Unsubscribe;
  onStatus(listener: (status: SessionStatus) => void): Unsubscribe;
  /** A change of buttons has been stamped and sent. */
  onInput(listener: () => void): Unsubscribe;
  /** A type's first listener also gets the last such message that came before it, if any. */
  onMessage<Type extends keyof Messages & string>(
    type: Type,
    listener: (message: Messages[Type]) => void,
  ): Unsubscribe;
}
