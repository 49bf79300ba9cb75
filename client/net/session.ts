import type { GameName } from '../../games/catalog.ts';
import type { ClientMessage, JoinOptions, ServerMessages } from '../../schema/messages.ts';

export type Unsubscribe = () => void;

/** Which room to enter. */
export type Destination =
  | { kind: 'public' | 'private'; game: GameName }
  | { kind: 'room'; roomId: string }
  | { kind: 'resume'; token: string };

export interface SessionRequest {
  /** The server's HTTP origin. */
  endpoint: string;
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
}

/** One player's or spectator's stay in one room. It outlives the sockets that carry it. */
export interface Session<State extends { tick: number } = { tick: number }> {
  readonly game: GameName;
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

  /** The buttons held now. They are stamped and sent when they change. */
  setButtons(buttons: number): void;
  send(type: Exclude<ClientMessage, 'input' | 'clock'>, bytes?: Uint8Array): void;
  leave(): void;

  onState(listener: (state: State) => void): Unsubscribe;
  onStatus(listener: (status: SessionStatus) => void): Unsubscribe;
  onMessage<Type extends keyof ServerMessages>(
    type: Type,
    listener: (message: ServerMessages[Type]) => void,
  ): Unsubscribe;
}
