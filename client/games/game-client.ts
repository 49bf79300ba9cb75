import type { Game } from '../../engine/game.ts';
import type { Chosen, OptionValue } from '../../engine/options.ts';
import type { SavedResult } from '../net/saved-result.ts';
import type { Session, Unsubscribe } from '../net/session.ts';
import type { ReplayLook } from '../replay/look.ts';
import type { BoardLook } from '../ui/board.ts';
import type { Action } from '../ui/panel.ts';

export interface Localised {
  en: string;
  ja: string;
}

export interface OptionPicking {
  chosen: Partial<Chosen>;
  onChoose: (name: string, value: OptionValue) => void;
}

/** A game as the page is handed it. The lobby loads these, so keep it light. */
export interface GameEntry {
  game: Game;
  title: Localised;
  howToPlay: Localised;
  /** Inline SVG for its card, with `viewBox="0 0 160 100"`. */
  artwork: string;
  /** As `Button` bits, if it uses fewer than its `pad` declares. */
  buttons?: number;
  /** What to call one of the words that its definition declares. */
  labelOf?: (word: string) => string;
  /** In place of plain buttons for its options, in the lobby and over its boards. */
  optionRows?: (picking: OptionPicking) => HTMLElement[];
  /** Buttons that give its commands. */
  commandRows?: (session: Session) => HTMLElement[];
  /** Those of the game's boards that the page shows. */
  boards?: BoardLook[];
  /** For a game that tells of its results by other messages than `match_over`. */
  onSavedResult?: (session: Session, take: (result: SavedResult) => void) => Unsubscribe[];
  /** Imports the scene, and with it Babylon. */
  load(): Promise<{ mount: MountGame }>;
  /** Imports what the viewer needs to draw its replays. */
  loadReplay(): Promise<{ look: ReplayLook }>;
}

/** What the page gives a game. */
export interface GameContext {
  session: Session;
  /** Fills the window. The game puts its canvas, HUD and panels in here. */
  root: HTMLElement;
  /** Aborted when the player leaves: tie every listener, timer and scene to it. */
  signal: AbortSignal;
  /** The address that brings a friend to this room. */
  inviteUrl: string;
  /** The query of the page's address, such as `ghost`. */
  query: URLSearchParams;
  /** Only in a room that the queue gave. It has one match, and these are what to offer after it. */
  afterMatch?: Action[];
  /** Call it once the first frame is drawn. After a reload, the player is protected until then. */
  onDrawn: () => void;
}

export type MountGame = (context: GameContext) => void;
