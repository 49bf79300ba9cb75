import { setTimeout as sleep } from 'node:timers/promises';
import { RECONNECT_SECONDS, RefusalCode } from '../../schema/messages.ts';

/** About as often as the page asks. */
const RETRY_MS = 250;
const FINAL_REFUSALS: unknown[] = [RefusalCode.EXPIRED, RefusalCode.UNKNOWN_ROOM];

/** Repeats a reconnection after a move, through a restart if need be. Rejects with the last error. */
export async function follow<Room>(reconnect: () => Promise<Room>): Promise<Room> {
  const giveUpAtMs = performance.now() + RECONNECT_SECONDS * 1000;
  for (; ; await sleep(RETRY_MS)) {
    try {
      return await reconnect();
    } catch (error) {
      const isFinal = FINAL_REFUSALS.includes((error as { code?: unknown }).code);
      if (isFinal || performance.now() >= giveUpAtMs) throw error;
    }
  }
}
