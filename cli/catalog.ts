import type { Playable } from '../loadtest/flags.ts';
import type { Arcade } from '../server/arcade.ts';
import type { ServedBoard } from './audit/boards.ts';
import { findProject } from './project/find.ts';

/** The games that the commands know. What is slow to load is loaded only when it is asked for. */
export interface Catalog extends Playable {
  games: Arcade['games'];
  /** Throws if a flag is for games that it lacks. */
  arcadeFor(flags: { tracks?: string }): Arcade;
  /** What `verify` checks on a server. */
  boardsOn(server: URL): Promise<readonly ServedBoard[]>;
  /** The folder of the built page, if there is one. */
  loadPage(): Promise<string | undefined>;
}

let loading: Promise<Catalog> | undefined;

/** Those of the project that the command is run in, or else the built-in ones. */
export const loadCatalog = (): Promise<Catalog> => (loading ??= load());

async function load(): Promise<Catalog> {
  const project = findProject();
  if (project) return (await import('./project/catalog.ts')).catalogOf(project);
  return (await import('./built-in.ts')).BUILT_IN;
}

/** By game, the class of its room's state. */
export async function loadStates(): Promise<Record<string, new () => object>> {
  const players = await (await loadCatalog()).loadPlayers();
  return Object.fromEntries(Object.entries(players).map(([game, { State }]) => [game, State]));
}
