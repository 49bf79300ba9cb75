import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { GameFacts } from '../../engine/facts.ts';
import { itemAt } from '../../engine/item-at.ts';
import type { ResultStore } from '../../rooms/services.ts';
import type { BoardEntry } from '../../schema/api.ts';
import type { CodeStore } from './codes.ts';
import { DatabaseThread } from './database-thread.ts';
import { MATCH_ID_PATTERN, type MatchRecord, recordOf } from './match-record.ts';
import type { SessionResult } from './matches.ts';
import { Recovery } from './recovery.ts';
import { keyedRead, sharedRead } from './shared-read.ts';
import type { BoardKey, DatabaseLocation } from './tables.ts';
import { writeUnsaved } from './unsaved-file.ts';
import { type WriteOutcome, WriteQueue } from './write-queue.ts';

const SESSION_ID_PATTERN = /^[\w-]{1,64}$/;
/** How long a start waits for the results of earlier processes. They go on being stored after it. */
const RECOVERY_WAIT_MS = 5000;

export interface StoreOptions extends DatabaseLocation {
  games: readonly GameFacts[];
  log: Logger;
  onWrite?: (outcome: WriteOutcome) => void;
  /** Also for those that an earlier process left in a file. */
  onStored?: (match: MatchRecord, replayId: string | null) => void;
}

/** Reads reject if the database cannot answer. */
export interface Store extends ResultStore {
  /** Of a board that some game declares: the last answer for each key stays in memory. */
  board(key: BoardKey): Promise<BoardEntry[]>;
  replay(matchId: string): Promise<Uint8Array | undefined>;
  latestResult(sessionId: string): Promise<SessionResult | undefined>;
  readonly codes: CodeStore;
  /** Results that the database does not have yet. */
  readonly waiting: number;
  /**
   * Goes on storing for at most this long, and leaves the rest in a file for the next start.
   * Resolves to the number of results since opening that are in neither place.
   */
  close(deadlineMs: number): Promise<number>;
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { dataFolder, databaseUrl, games, log, onWrite, onStored } = options;
  const thread = new DatabaseThread({ dataFolder, databaseUrl });
  await thread.call('ready');

  async function write(matches: MatchRecord[]) {
    const saved = await thread.call('save', matches);
    saved.forEach(({ replayId }, index) => onStored?.(itemAt(matches, index), replayId));
    return saved;
  }

  const recovery = new Recovery(dataFolder, { write, log, onWrite });
  await withDeadline(RECOVERY_WAIT_MS, (deadline) => Promise.race([recovery.run(), deadline]));

  function defer(matches: MatchRecord[]) {
    const written = writeUnsaved(dataFolder, matches);
    const { count: results, file } = written;
    if (results > 0) log.warn({ results, file }, 'Results wait in a file for the next start.');
    return written;
  }

  const queue = new WriteQueue({ write, defer, log, onWrite });
  const boardReaders = new Map<string, () => Promise<BoardEntry[]>>();
  const readReplay = keyedRead((id) => thread.call('replay', id));
  const readResult = keyedRead((id) => thread.call('latestResult', id));

  return {
    save(result) {
      const match = recordOf(result, games.find(({ name }) => name === result.game)?.boards ?? {});
      return { matchId: match.id, stored: queue.add(match) };
    },

    board(key) {
      const name = [key.game, key.board, key.variant].join('/');
      const read = boardReaders.get(name) ?? sharedRead(() => thread.call('board', key));
      boardReaders.set(name, read);
      return read();
    },

    replay: async (id) => (MATCH_ID_PATTERN.test(id) ? readReplay(id) : undefined),
    latestResult: async (id) => (SESSION_ID_PATTERN.test(id) ? readResult(id) : undefined),
    codes: codesThrough(thread),

    get waiting() {
      return queue.length + recovery.waiting;
    },

    close: (deadlineMs) =>
      withDeadline(deadlineMs, async (deadline) => {
        recovery.close();
        await Promise.race([queue.emptied(), deadline]);
        queue.close();
        await thread.close(deadline);
        return queue.lost;
      }),
  };
}

/** Calls about one code take effect in the order in which they were made. */
function codesThrough(thread: DatabaseThread): CodeStore {
  const lastCalls = new Map<string, Promise<unknown>>();
  function inTurn<T>(code: string, call: () => Promise<T>): Promise<T> {
    // Those behind a failed call fail with it, so that none pile up while the database is away.
    const result = lastCalls.get(code)?.then(call) ?? call();
    const done = () => lastCalls.get(code) === result && lastCalls.delete(code);
    lastCalls.set(code, result);
    result.then(done, done);
    return result;
  }
  return {
    keep: (kept) => inTurn(kept.code, () => thread.call('keepCode', kept)),
    find: (code) => inTurn(code, () => thread.call('findCode', code)),
    forget: (code) => inTurn(code, () => thread.call('forgetCode', code)),
  };
}

/** Hands `work` a promise that resolves after this long, and leaves no timer behind. */
async function withDeadline<T>(ms: number, work: (deadline: Promise<void>) => Promise<T>) {
  const timer = new AbortController();
  try {
    return await work(sleep(Math.max(0, ms), undefined, { signal: timer.signal }));
  } finally {
    timer.abort();
  }
}
