// What a visit needs of the world. It decides; these fetch and draw.
import type { RoomDetails, RoomSummary } from '../../../schema/api.ts';
import type { GameEntry, MountGame } from '../../games/game-client.ts';
import type { SavedResult } from '../../net/saved-result.ts';
import type { Destination, Session } from '../../net/session.ts';
import type { Problem } from '../problems.ts';

/** Calls `show` with a finished stay's last result, if it has one, and again if a later one is stored. */
export type WatchResult = (signal: AbortSignal, show: (result: SavedResult) => void) => void;

/** None of these rejects. */
export interface VisitServer {
  /** Downloads a game's code and the netcode. Undefined if that fails. */
  load(entry: GameEntry): Promise<MountGame | undefined>;
  connect(destination: Destination, spectate: boolean): Promise<Session | Problem>;
  /** Undefined if the server is too old to say. */
  findRoom: (code: string, signal: AbortSignal) => Promise<RoomDetails | Problem | undefined>;
  publicRooms(game: string, signal: AbortSignal): Promise<RoomSummary[]>;
  storedResult(
    sessionId: string,
    signal: AbortSignal,
  ): Promise<SavedResult | 'none' | 'unreachable'>;
}

export interface KeptSeat {
  roomId: string;
  token: string;
  /** Missing from a seat that an older page kept. */
  sessionId?: string;
  isPrivate: boolean;
}

export interface SeatKeeper {
  get(): KeptSeat | undefined;
  set(seat: KeptSeat | undefined): void;
}

/** The buttons under a problem, the most useful first. */
export type Choices = Partial<Record<'rejoin' | 'newGame' | 'watch', () => void>>;

export type Screen =
  | { kind: 'loading' }
  | { kind: 'name'; roomId?: string; play: () => void }
  | {
      kind: 'problem';
      problem: Problem;
      choices: Choices;
      isRetrying: boolean;
      watchResult?: WatchResult;
    }
  | { kind: 'stay'; session: Session; mount: MountGame; joinIn: () => void };

export type Notice =
  | { kind: 'noSeat' | 'queueing' | 'nothingToWatch' | 'reopened' }
  | { kind: 'restarted'; isPrivate: boolean }
  | { kind: 'created'; roomId: string }
  | { kind: 'redirected'; watchOldRoom: () => void }
  /** Another place could not be had, so the player stays where they are. */
  | { kind: 'stayed'; problem: Problem }
  | { kind: 'result'; watchResult: WatchResult };

/** What these put on the page goes when the signal aborts. */
export interface VisitPage {
  /** Throws if a game cannot start. */
  show(screen: Screen, entry: GameEntry, signal: AbortSignal): void;
  notify(notice: Notice, entry: GameEntry, signal: AbortSignal): void;
}

export interface Ports {
  server: VisitServer;
  page: VisitPage;
  seat: SeatKeeper;
}
