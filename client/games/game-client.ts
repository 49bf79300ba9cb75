import type { GameName } from '../../games/catalog.ts';
import type { Session } from '../net/session.ts';

export interface Localised {
  en: string;
  ja: string;
}

/** The default export of `client/games/<game>/entry.ts`. The lobby loads these, so keep it light. */
export interface GameEntry {
  game: GameName;
  /** Its place in the lobby. */
  order: number;
  title: Localised;
  howToPlay: Localised;
  /** Inline SVG for its card, with `viewBox="0 0 160 100"`. */
  artwork: string;
  /** The buttons that it uses, as `Button` bits: the touch controls show these. */
  buttons: number;
  /** Imports the scene, and with it Babylon. */
  load(): Promise<{ mount: MountGame }>;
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
}

export type MountGame = (context: GameContext) => void;
