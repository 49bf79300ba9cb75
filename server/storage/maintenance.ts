// What the operator's commands do to a store. Servers may go on running meanwhile.
import { existsSync } from 'node:fs';
import { itemAt } from '../../engine/item-at.ts';
import { readBoard, removeEntries, topEntries } from './boards.ts';
import { copyCodes } from './codes.ts';
import { openDatabase } from './database.ts';
import { whenUnlocked } from './locks.ts';
import { inBatches } from './match-record.ts';
import { readMatches } from './matches.ts';
import { protectReplaysOn } from './replays.ts';
import { saveMatches, writeMatches } from './saving.ts';
import { sqliteFile } from './sqlite.ts';
import type { BoardKey, Database, DatabaseLocation, Queries } from './tables.ts';
import { removeMirroredRun } from './version-1.ts';

const COPY_PAGE_MATCHES = 500;

export type MatchChoice = { id: string } | { board: BoardKey; rank: number };

/** Returns the match, and how many entries its boards now have without a replay. */
export function removeMatch(location: DatabaseLocation, choice: MatchChoice) {
  return withDatabase(location, (database) =>
    whenUnlocked(() =>
      writeMatches(database, async (queries) => {
        const seq = await chosenSeq(queries, choice);
        const match = itemAt(await readMatches(queries, [seq]), 0);
        const entries = await removeEntries(queries, seq);
        await queries.deleteFrom('matches').where('seq', '=', seq).execute();
        await removeMirroredRun(queries, match.id);

        let withoutReplay = 0;
        for (const board of new Set(entries.map((entry) => entry.board))) {
          const key = { game: match.game, board, variant: match.variant };
          await protectReplaysOn(queries, key);
          withoutReplay += (await readBoard(queries, key)).filter((row) => !row.replayId).length;
        }
        return { match, withoutReplay };
      }),
    ),
  );
}

async function chosenSeq(queries: Queries, choice: MatchChoice): Promise<number> {
  if ('id' in choice) {
    const matches = queries.selectFrom('matches').select('seq');
    const match = await matches.where('id', '=', choice.id).executeTakeFirst();
    if (!match) throw new Error(`No run or match has the id ${choice.id}.`);
    return match.seq;
  }
  const { board, rank } = choice;
  const entry = (await topEntries(queries, board).select('match_seq').execute())[rank - 1];
  if (!entry) throw new Error(`The ${board.board} board has no entry at rank ${rank}.`);
  return entry.match_seq;
}

/** Adds what `to` lacks, so it can be repeated or taken up again. Counts the matches. */
export function copyStore(from: DatabaseLocation, to: DatabaseLocation) {
  return withDatabase(from, ({ queries }) =>
    withDatabase(to, async (target) => {
      const counts = { copied: 0, present: 0 };
      for await (const page of everyMatch(queries)) {
        for (const batch of inBatches(page)) {
          const saved = await whenUnlocked(() => saveMatches(target, batch));
          for (const { isNew } of saved) counts[isNew ? 'copied' : 'present']++;
        }
      }
      await copyCodes(queries, target.queries);
      return counts;
    }),
  );
}

async function* everyMatch(queries: Queries) {
  for (let after = 0; ;) {
    const rows = await queries
      .selectFrom('matches')
      .select('seq')
      .where('seq', '>', after)
      .orderBy('seq')
      .limit(COPY_PAGE_MATCHES)
      .execute();
    if (rows.length === 0) return;
    const seqs = rows.map((row) => row.seq);
    after = Math.max(...seqs);
    yield await readMatches(queries, seqs);
  }
}

async function withDatabase<T>(
  location: DatabaseLocation,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  // Opening would make an empty store, and so hide a mistyped folder.
  if (!location.databaseUrl && !existsSync(sqliteFile(location.dataFolder))) {
    throw new Error(`There is no store at ${sqliteFile(location.dataFolder)}: check --data.`);
  }
  const database = await openDatabase(location);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
