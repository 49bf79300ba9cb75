import type { GameEntry } from '../games/game-client.ts';
import type { BoardLook } from '../ui/board.ts';

/** Every game that the page can show, in the lobby's order. */
export type Entries = readonly GameEntry[];

/** Undefined for a game that the server may have, but this page lacks. */
export function findEntry(entries: Entries, name: string): GameEntry | undefined {
  return entries.find(({ game }) => game.name === name);
}

export function allBoards(entries: Entries): BoardLook[] {
  return entries.flatMap(({ boards = [] }) => boards);
}
