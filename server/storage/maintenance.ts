// What the operator's commands do to a store. Servers may go on running meanwhile.
import { existsSync } from 'node:fs';
import { itemAt } from '../../engine/item-at.ts';
import { readBoard, topEntries } from './boards.ts';
import { copyContents } from './copying.ts';
import { openDatabase } from './database.ts';
import { whenUnlocked } from './locks.ts';
import { carryOut } from './moderation/actions.ts';
import { writeMatches } from './saving.ts';
import { sqliteFile } from './sqlite.ts';
import { readMatches } from './stored-matches.ts';
import type { BoardKey, Database, DatabaseLocation, Queries } from './tables.ts';

export type MatchChoice = { id: string } | { board: BoardKey; rank: number };

/** Returns the match, and how many entries its boards now have without a replay. */
export function removeMatch(location: DatabaseLocation, choice: MatchChoice) {
  return withDatabase(location, (database) =>
    whenUnlocked(() =>
      writeMatches(database, async (queries) => {
        const seq = await chosenSeq(queries, choice);
        const match = itemAt(await readMatches(queries, [seq]), 0);
        const details = { matchId: match.id };
        await carryOut(queries, { action: 'removeRecord', details, address: 'command line' });

        let withoutReplay = 0;
        for (const board of new Set(
          match.standings.flatMap((each) => Object.keys(each.sortKeys)),
        )) {
          const key = { game: match.game, board, variant: match.variant };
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
    withDatabase(to, (target) => copyContents(queries, target)),
  );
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
