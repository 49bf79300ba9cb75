// The thread that talks to the database. SQLite's calls block, and ticks must not wait for them.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { readBoard } from './boards.ts';
import { findCode, forgetCode, forgetExpiredCodes, keepCode, type KeptCode } from './codes.ts';
import { openDatabase } from './database.ts';
import { causeOf, isBadData } from './failures.ts';
import { whenUnlocked } from './locks.ts';
import type { MatchRecord } from './match-record.ts';
import { carryOut } from './moderation/actions.ts';
import { readAuditLog } from './moderation/audit-log.ts';
import { fileReport, readReports } from './moderation/reports.ts';
import { readBans } from './moderation/restrictions.ts';
import { readNews } from './orders.ts';
import { readPlayerBoard } from './player-boards.ts';
import { deletePlayer, keepUsers, renamePlayer } from './players/accounts.ts';
import {
  createPlayer,
  findBearer,
  findLinkCode,
  keepLinkCode,
  noteVisit,
  signOut,
  useLinkCode,
} from './players/devices.ts';
import { readDossier } from './players/dossier.ts';
import { readAccount, readProfile, searchPlayers } from './players/profiles.ts';
import { readRatingBoard, readStrength } from './ratings/reading.ts';
import { readReplay } from './replays.ts';
import { importOlderRuns, saveMatches, writeMatches } from './saving.ts';
import { latestResult } from './stored-matches.ts';
import type { BoardKey, DatabaseLocation, Queries } from './tables.ts';
import { sweep } from './upkeep.ts';

/** For SQLite's lock, when someone is waiting for the answer. */
const SHORT_LOCK_WAIT_MS = 2000;
const CODE_PURGE_EVERY_MS = 60_000;

const port = parentPort as MessagePort;
const database = await openDatabase(workerData as DatabaseLocation);
const { queries } = database;
let nextPurgeMs = 0;

/** If this fails, what is imported already can still be read, and the next call tries again. */
const catchUp = () => importOlderRuns(database, SHORT_LOCK_WAIT_MS).catch(() => undefined);

type Work<Argument, Result> = (queries: Queries, argument: Argument) => Promise<Result>;

const reading =
  <Argument = void, Result = unknown>(work: Work<Argument, Result>) =>
  (argument: Argument) =>
    work(queries, argument);

const writing =
  <Argument = void, Result = unknown>(work: Work<Argument, Result>) =>
  (argument: Argument) =>
    whenUnlocked(() => writeMatches(database, (inside) => work(inside, argument)));

const calls = {
  async signingKey() {
    const secrets = queries.selectFrom('secrets').where('name', '=', 'signing_key');
    return (await secrets.select('value').executeTakeFirstOrThrow()).value;
  },
  save: (matches: MatchRecord[]) => saveMatches(database, matches),
  board: (key: BoardKey) => catchUp().then(() => readBoard(queries, key)),
  replay: (id: string) => catchUp().then(() => readReplay(queries, id)),
  playerBoard: reading(readPlayerBoard),
  ratingBoard: reading(readRatingBoard),
  strength: reading(readStrength),
  latestResult: reading(latestResult),
  keepCode: (kept: KeptCode) =>
    whenUnlocked(async () => {
      await keepCode(queries, kept);
      if (performance.now() < nextPurgeMs) return;
      nextPurgeMs = performance.now() + CODE_PURGE_EVERY_MS;
      await forgetExpiredCodes(queries);
    }, SHORT_LOCK_WAIT_MS),
  findCode: reading(findCode),
  forgetCode: (code: string) => whenUnlocked(() => forgetCode(queries, code), SHORT_LOCK_WAIT_MS),

  createPlayer: writing(createPlayer),
  findBearer: reading(findBearer),
  noteVisit: writing(noteVisit),
  keepUsers: writing(keepUsers),
  renamePlayer: writing(renamePlayer),
  deletePlayer: writing(deletePlayer),
  signOut: writing(signOut),
  keepLinkCode: writing(keepLinkCode),
  findLinkCode: reading(findLinkCode),
  useLinkCode: writing(useLinkCode),
  account: reading(readAccount),
  profile: reading(readProfile),
  dossier: reading(readDossier),
  searchPlayers: reading(searchPlayers),

  news: reading(readNews),
  carryOut: writing(carryOut),
  bans: reading(readBans),
  fileReport: writing(fileReport),
  reports: reading(readReports),
  auditLog: reading(readAuditLog),
  sweep: writing(sweep),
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
