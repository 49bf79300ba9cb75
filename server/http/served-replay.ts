import type { Game } from '../../engine/game.ts';
import { renameInReplay } from '../../engine/replay/rename.ts';
import { DEFAULT_NAME } from '../../schema/names.ts';
import type { StoredReplay } from '../storage/replays.ts';

/**
 * The file with each player under the name that they have now, and without the hidden names.
 * Nothing if it needs changing, and this process lacks its game.
 */
export function servedReplay(
  { game: gameName, file, names }: StoredReplay,
  games: readonly Game[],
  hiddenNames: ReadonlySet<string>,
): Uint8Array | undefined {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const holds = (name: string) => bytes.includes(name) || bytes.includes(JSON.stringify(name));
  const changed = names.filter(({ recorded, current }) => recorded !== current);
  if (changed.length === 0 && ![...hiddenNames].some(holds)) return file;

  const game = games.find(({ name }) => name === gameName);
  const bySeat = new Map(names.map((each) => [`${each.seat} ${each.recorded}`, each.current]));
  // Where two had one name, a world does not say whose it is, so it must not stay.
  const anywhere = new Map(changed.map((each) => [each.recorded, each.current]));
  const rename = (name: string, seat?: number) =>
    (seat === undefined ? anywhere.get(name) : bySeat.get(`${seat} ${name}`)) ??
    (hiddenNames.has(name) ? DEFAULT_NAME : name);
  return game && renameInReplay(file, game, rename);
}
