import type { Chosen } from '../../engine/options.ts';
import type { GameEntry } from '../games/game-client.ts';
import { type Controls, controlsFor } from '../input/layout.ts';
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

export const controlsOf = ({ game, buttons, labelOf }: GameEntry): Controls =>
  controlsFor(game.input.fields, labelOf, buttons);

/** Those of the game's options that an address gives. The server checks their values. */
export function optionsIn(query: URLSearchParams, { game }: GameEntry): Partial<Chosen> {
  return Object.fromEntries([...query].filter(([name]) => Object.hasOwn(game.options, name)));
}
