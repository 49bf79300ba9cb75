import type { GameName } from '../../games/catalog.ts';
import type { GameEntry } from '../games/game-client.ts';

const found = import.meta.glob<GameEntry>('../games/*/entry.ts', {
  eager: true,
  import: 'default',
});

/** Every game that the page can show, in the lobby's order. */
export const ENTRIES = Object.values(found).sort((a, b) => a.order - b.order);

export function entryOf(game: GameName): GameEntry {
  const entry = ENTRIES.find((each) => each.game === game);
  if (!entry) throw new Error(`No client/games/*/entry.ts has the game "${game}".`);
  return entry;
}
