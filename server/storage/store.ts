import type { Logger } from 'pino';
import type { GameFacts } from '../../engine/facts.ts';
import { itemAt } from '../../engine/item-at.ts';
import type { ResultStore } from '../../rooms/services.ts';
import type { TokenBucket } from '../../rooms/token-bucket.ts';
import type { BoardEntry } from '../../schema/api.ts';
import { type BoardRow, MAX_BOARD_ROWS, type Period } from '../../schema/players.ts';
import { waitAtMost } from '../deadline.ts';
import type { CodeStore } from './codes.ts';
import { DatabaseThread } from './database-thread.ts';
import { ID_PATTERN } from './ids.ts';
import { type MatchRecord, recordOf } from './match-record.ts';
import { Recovery } from './recovery.ts';
import type { StoredReplay } from './replays.ts';
import { keyedRead, sharedReads } from './shared-read.ts';
import type { SessionResult } from './stored-matches.ts';
import type { BoardKey, DatabaseLocation } from './tables.ts';
import { writeUnsaved } from './unsaved-file.ts';
import { type WriteOutcome, WriteQueue } from './write-queue.ts';

const SESSION_ID_PATTERN = /^[\w-]{1,64}$/;
/** How long a start waits for the results of earlier processes. They go on being stored after it. */
const RECOVERY_WAIT_MS = 5000;
const SWEEP_EVERY_MS = 10 * 60_000;

export interface StoreOptions extends DatabaseLocation {
  games: readonly GameFacts[];
  log: Logger;
  /** Without it, a result is written as soon as the one before it has been. */
  writeRate?: TokenBucket;
  onWrite?: (outcome: WriteOutcome) => void;
  /** Also for those that an earlier process left in a file. */
  onStored?: (match: MatchRecord, replayId: string | null) => void;
}

/** Reads reject if the database cannot answer. */
export interface Store extends ResultStore {
  /** Stores a result for which nobody waits. */
  add(match: MatchRecord): void;
  /** Of a board that some game declares: the last answer for each key stays in memory. */
  board(key: BoardKey): Promise<BoardEntry[]>;
  /** The same for its top rows with one row a player. */
  playerBoard(key: BoardKey & { period: Period }): Promise<BoardRow[]>;
  /** The same for a rated game's ratings. */
  ratingBoard(game: string): Promise<BoardRow[]>;
  replay(matchId: string): Promise<StoredReplay | undefined>;
  latestResult(sessionId: string): Promise<SessionResult | undefined>;
  readonly codes: CodeStore;
  /** Of players' tokens, in hexadecimal. Every process on this database has the same. */
  readonly signingKey: string;
  /** One of the calls of worker.ts, with no queue or sharing in front of it. */
  readonly call: DatabaseThread['call'];
  /** Results that the database does not have yet. */
  readonly waiting: number;
  /**
   * Goes on storing for at most this long, and leaves the rest in a file for the next start.
   * Resolves to the number of results since opening that are in neither place.
   */
  close(deadlineMs: number): Promise<number>;
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { dataFolder, databaseUrl, games, log, writeRate, onWrite, onStored } = options;
  const thread = new DatabaseThread({ dataFolder, databaseUrl });
  const signingKey = await thread.call('signingKey');

  async function write(matches: MatchRecord[]) {
    const saved = await thread.call('save', matches);
    saved.forEach(({ replayId }, index) => onStored?.(itemAt(matches, index), replayId));
    return saved;
  }

  const recovery = new Recovery(dataFolder, { write, log, onWrite });
  await waitAtMost(RECOVERY_WAIT_MS, recovery.run());

  function defer(matches: MatchRecord[]) {
    const written = writeUnsaved(dataFolder, matches);
    const { count: results, file } = written;
    if (results > 0) log.warn({ results, file }, 'Results wait in a file for the next start.');
    return written;
  }

  const sweeper = setInterval(() => void sweep(thread), SWEEP_EVERY_MS).unref();
  const queue = new WriteQueue({ write, defer, writeRate, log, onWrite });
  const readReplay = keyedRead((id) => thread.call('replay', id));
  const readResult = keyedRead((id) => thread.call('latestResult', id));

  return {
    save(result, key) {
      const game = games.find(({ name }) => name === result.game);
      const match = recordOf(result, game, key);
      return { matchId: match.id, stored: queue.add(match) };
    },
    // The queue logs and counts whatever it cannot store.
    add: (match) => void queue.add(match).catch(() => {}),

    board: sharedReads((key) => thread.call('board', key)),
    playerBoard: sharedReads((key) =>
      thread.call('playerBoard', { ...key, limit: MAX_BOARD_ROWS }),
    ),
    ratingBoard: sharedReads((game) => thread.call('ratingBoard', { game, limit: MAX_BOARD_ROWS })),
    replay: async (id) => (ID_PATTERN.test(id) ? readReplay(id) : undefined),
    latestResult: async (id) => (SESSION_ID_PATTERN.test(id) ? readResult(id) : undefined),
    codes: codesThrough(thread),
    signingKey,
    call: thread.call.bind(thread),

    get waiting() {
      return queue.length + recovery.waiting;
    },

    async close(deadlineMs) {
      const endMs = performance.now() + deadlineMs;
      clearInterval(sweeper);
      recovery.close();
      await waitAtMost(deadlineMs, queue.emptied());
      queue.close();
      await thread.close(endMs - performance.now());
      return queue.lost;
    },
  };
}

/** A batch at a time, so that results are stored in between. The next sweep makes up for a failure. */
async function sweep(thread: DatabaseThread): Promise<void> {
  while (await thread.call('sweep').catch(() => false));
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
