import { checkGames, type Game } from '../../engine/game.ts';
import type { View } from './view.ts';

/** In one language for everyone, or with a translation. */
export type Text = string | { en: string; ja?: string };

/** A game as the page shows it. */
export interface PageGame<World = unknown> {
  game: Game<World>;
  /** Draws it, live and in replays. */
  view: View<World>;
  /** By default, from its name. */
  title?: Text;
  /** A sentence or two. The page adds the controls. */
  howToPlay?: Text;
  /** Inline SVG for its card in the lobby, with `viewBox="0 0 160 100"`. */
  artwork?: string;
  /** By seat, for the names and scores round the picture. */
  colours?: readonly string[];
  /** What to call its inputs, boards, options, commands and their values. By default, as declared. */
  labels?: Record<string, Text>;
}

/** What `startPage` takes. */
export interface PageOptions<Worlds extends readonly unknown[] = readonly unknown[]> {
  title: string;
  /** In the lobby's order. */
  games: { [Index in keyof Worlds]: PageGame<Worlds[Index]> };
  /** Is asked on each join, for a token of your own sign-in. Without one, the page makes a player. */
  token?: () => string | undefined | Promise<string | undefined>;
}

/** Fills the document with the arcade: lobby, rooms, boards, replays, touch and gamepads. */
export async function startPage<Worlds extends readonly unknown[]>(
  options: PageOptions<Worlds>,
): Promise<void> {
  const page = options as unknown as PageOptions;
  checkGames(page.games.map(({ game }) => game));
  // Loaded here, so that whoever only connects gets none of it.
  (await import('../declared/start.ts')).startDeclaredPage(page);
}
