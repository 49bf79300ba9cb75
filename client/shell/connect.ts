import { RefusalCode } from '../../schema/messages.ts';
import { ROOM_CODE_ALPHABET, ROOM_CODE_LENGTH } from '../../schema/room-code.ts';
import type { Destination, Session } from '../net/session.ts';
import type { Entries } from './entries.ts';
import { playerName } from './player-name.ts';

/** Why a room could not be entered. */
export type Failure = 'full' | 'overLimit' | 'away' | 'noRoom' | 'expired' | 'outdated' | 'noGame';

const FAILURES: Partial<Record<number, Failure>> = {
  [RefusalCode.FULL]: 'full',
  [RefusalCode.NO_OPEN_ROOM]: 'full',
  [RefusalCode.OVER_LIMIT]: 'overLimit',
  [RefusalCode.UNKNOWN_ROOM]: 'noRoom',
  [RefusalCode.EXPIRED]: 'expired',
  [RefusalCode.BAD_OPTIONS]: 'outdated',
  [RefusalCode.UNKNOWN_GAME]: 'noGame',
};

const ROOM_CODE = new RegExp(`^[${ROOM_CODE_ALPHABET}]{${ROOM_CODE_LENGTH}}$`);

export const isRoomCode = (code: string): boolean => ROOM_CODE.test(code);

/** Loaded on demand: the lobby needs no Colyseus. */
export const loadNetcode = () => import('../net/open-session.ts');

/** Undefined if the signal aborted meanwhile: a seat that came too late is given back. */
export async function connect(
  entries: Entries,
  destination: Destination,
  spectate: boolean,
  signal: AbortSignal,
): Promise<Session | Failure | undefined> {
  if (destination.kind === 'room' && !isRoomCode(destination.roomId)) return 'noRoom';
  try {
    const { openSession } = await loadNetcode();
    const games = entries.map(({ game }) => game);
    const options = { name: playerName(), spectate };
    const session = await openSession({ endpoint: location.origin, games, destination, options });
    if (!signal.aborted) return session;
    session.leave();
  } catch (error) {
    if (!signal.aborted) return FAILURES[Number((error as { code?: unknown }).code)] ?? 'away';
  }
}
