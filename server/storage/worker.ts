// The thread that talks to the database. SQLite's calls block, and ticks must not wait for them.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { readBoard } from './boards.ts';
import { findCode, forgetCode, forgetExpiredCodes, keepCode, type KeptCode } from './codes.ts';
import { openDatabase } from './database.ts';
import { causeOf, isBadData } from './failures.ts';
import { whenUnlocked } from './locks.ts';
import type { MatchRecord } from './match-record.ts';
import { latestResult } from './matches.ts';
import { readReplay } from './replays.ts';
import { importOlderRuns, saveMatches } from './saving.ts';
import type { BoardKey, DatabaseLocation } from './tables.ts';

/** For SQLite's lock, when someone is waiting for the answer. */
const SHORT_LOCK_WAIT_MS = 2000;
const CODE_PURGE_EVERY_MS = 60_000;

const port = parentPort as MessagePort;
const database = await openDatabase(workerData as DatabaseLocation);
const { queries } = database;
let nextPurgeMs = 0;

/** If this fails, what is imported already can still be read, and the next call tries again. */
const catchUp = () => importOlderRuns(database, SHORT_LOCK_WAIT_MS).catch(() => undefined);

const calls = {
  ready: () => Promise.resolve(),
  save: (matches: MatchRecord[]) => saveMatches(database, matches),
  board: (key: BoardKey) => catchUp().then(() => readBoard(queries, key)),
  replay: (id: string) => catchUp().then(() => readReplay(queries, id)),
  latestResult: (sessionId: string) => latestResult(queries, sessionId),
  keepCode: (kept: KeptCode) =>
    whenUnlocked(async () => {
      await keepCode(queries, kept);
      if (performance.now() < nextPurgeMs) return;
      nextPurgeMs = performance.now() + CODE_PURGE_EVERY_MS;
      await forgetExpiredCodes(queries);
    }, SHORT_LOCK_WAIT_MS),
  findCode: (code: string) => findCode(queries, code),
  forgetCode: (code: string) => whenUnlocked(() => forgetCode(queries, code), SHORT_LOCK_WAIT_MS),
  close: () => database.close(),
};

export type Calls = typeof calls;

export interface Request {
  id: number;
  call: keyof Calls;
  argument: unknown;
}

export interface Reply {
  id: number;
  value?: unknown;
  failure?: { message: string; isBadData: boolean };
}

async function answer({ id, call, argument }: Request): Promise<Reply> {
  try {
    return { id, value: await calls[call](argument as never) };
  } catch (error) {
    return { id, failure: { message: causeOf(error), isBadData: isBadData(error) } };
  }
}

port.on('message', (request: Request) => {
  void answer(request).then((reply) => {
    port.postMessage(reply);
    if (request.call === 'close') port.close();
  });
});
