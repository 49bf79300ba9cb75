// The thread that talks to the database. SQLite's calls block, and ticks must not wait for them.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { BoardName } from '../../schema/api.ts';
import { readBoard } from './boards.ts';
import { findCode, forgetCode, forgetExpiredCodes, keepCode, type KeptCode } from './codes.ts';
import { openDatabase } from './database.ts';
import { causeOf, isBadData } from './failures.ts';
import { type NewRun, readReplay, saveRuns } from './runs.ts';
import type { DatabaseLocation } from './tables.ts';

const port = parentPort as MessagePort;
const database = await openDatabase(workerData as DatabaseLocation);

const calls = {
  ready: () => Promise.resolve(),
  save: (runs: NewRun[]) => saveRuns(database, runs),
  board: (name: BoardName) => readBoard(database.queries, name),
  replay: (id: string) => readReplay(database.queries, id),
  async keepCode(kept: KeptCode) {
    await keepCode(database.queries, kept);
    await forgetExpiredCodes(database.queries);
  },
  findCode: (code: string) => findCode(database.queries, code),
  forgetCode: (code: string) => forgetCode(database.queries, code),
  close: () => database.queries.destroy(),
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
