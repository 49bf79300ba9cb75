import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { GameFacts } from '../../engine/facts.ts';
import { itemAt } from '../../engine/item-at.ts';
import type { ResultStore } from '../../rooms/services.ts';
import type { BoardEntry, BoardName } from '../../schema/api.ts';
import type { CodeStore } from './codes.ts';
import { DatabaseThread } from './database-thread.ts';
import { sharedRead } from './shared-read.ts';
import type { DatabaseLocation } from './tables.ts';
import { type WriteOutcome, WriteQueue } from './write-queue.ts';

const ID_BYTES = 8;
const ID_PATTERN = /^[0-9a-f]{16}$/;
/** More than both boards hold, so only made-up ids can reach it. */
const MAX_REPLAY_READS = 128;

export interface StoreOptions extends DatabaseLocation {
  games: readonly GameFacts[];
  log: Logger;
  onWrite?: (outcome: WriteOutcome) => void;
}

/** `board` and `replay` reject if the database cannot answer. */
export interface Store extends ResultStore {
  board(name: BoardName): Promise<BoardEntry[]>;
  replay(id: string): Promise<Uint8Array | undefined>;
  readonly codes: CodeStore;
  /** Runs that the database does not have yet. */
  readonly waiting: number;
  /** Goes on storing the waiting runs for at most this long. Resolves to how many are lost. */
  close(deadlineMs: number): Promise<number>;
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { dataFolder, databaseUrl, log, onWrite } = options;
  const thread = new DatabaseThread({ dataFolder, databaseUrl });
  await thread.call('ready');

  const queue = new WriteQueue((runs) => thread.call('save', runs), log, onWrite);
  const reader = (name: BoardName) => sharedRead(() => thread.call('board', name));
  const boards = { distance: reader('distance'), lap: reader('lap') };
  const replayReads = new Map<string, Promise<Uint8Array | undefined>>();

  return {
    save({ variant: track, ending: reason, ticks, standings, replay }) {
      const id = randomBytes(ID_BYTES).toString('hex');
      const { name, scores } = itemAt(standings, 0);
      const { distance: score = 0, laps = 0, lap: bestLapMs = 0 } = scores;
      const at = new Date().toISOString();
      const run = { id, at, name, track, reason, ticks, score, laps, bestLapMs };
      const stored = queue
        .add({ ...run, replay: replay ?? new Uint8Array() })
        .then(({ rank, lapRank, replayId }) => {
          return { replayId, ranks: [{ distance: rank, ...(lapRank && { lap: lapRank }) }] };
        });
      return { matchId: id, stored };
    },

    board: (name) => boards[name](),

    async replay(id) {
      if (!ID_PATTERN.test(id)) return;
      let read = replayReads.get(id);
      if (!read) {
        if (replayReads.size >= MAX_REPLAY_READS)
          throw new Error('Too many replays are being read.');
        read = thread.call('replay', id).finally(() => replayReads.delete(id));
        replayReads.set(id, read);
      }
      return read;
    },

    codes: {
      keep: (kept) => thread.call('keepCode', kept),
      find: (code) => thread.call('findCode', code),
      forget: (code) => thread.call('forgetCode', code),
    },

    get waiting() {
      return queue.length;
    },

    async close(deadlineMs) {
      const timer = new AbortController();
      const deadline = sleep(Math.max(0, deadlineMs), undefined, { signal: timer.signal });
      await Promise.race([queue.emptied(), deadline]);
      const lost = queue.length;
      queue.close();
      await thread.close(deadline);
      timer.abort();
      return lost;
    },
  };
}
