import { randomBytes, randomInt } from 'node:crypto';
import type { MatchResult } from '../../engine/result.ts';
import carRace from '../../games/car-race/game.ts';
import { newId } from '../../server/storage/ids.ts';
import type { Store } from '../../server/storage/store.ts';

/** About a minute of driving. */
export const REPLAY_BYTES = 2000;
export const DISTANCES_METRES = [1, 20_000] as const;
export const LAPS_MS = [60_000, 120_000] as const;

/** With two ranked scores. Without a player, it is anonymous. */
export function aRun(playerId?: string): MatchResult {
  const scores = { distance: randomInt(...DISTANCES_METRES), laps: 1, lap: randomInt(...LAPS_MS) };
  const [seat, name, sessionId] = [0, 'Driver', randomBytes(6).toString('base64url')];
  return {
    game: carRace.name,
    variant: 'tsukuba',
    ending: 'left',
    ticks: 1440,
    standings: [{ seat, sessionId, playerId, name, place: 1, scores }],
    replay: new Uint8Array(randomBytes(REPLAY_BYTES)),
    appearances: playerId ? [{ seat, name, playerId }] : [],
  };
}

const PLAYERS_AT_ONCE = 2000;

/** Resolves with their ids. */
export async function newPlayers(store: Store, count: number): Promise<string[]> {
  const ids = Array.from({ length: count }, newId);
  for (let from = 0; from < count; from += PLAYERS_AT_ONCE) {
    const some = ids.slice(from, from + PLAYERS_AT_ONCE);
    await store.call(
      'keepUsers',
      some.map((id) => ({ id, userId: id, name: 'Driver' })),
    );
  }
  return ids;
}
