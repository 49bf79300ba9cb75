// Adds matches, with their entries and replays.
import { itemAt } from '../../engine/item-at.ts';
import type { Scores } from '../../engine/result.ts';
import type { StoredResult } from '../../rooms/services.ts';
import { BOARD_SIZE } from '../../schema/api.ts';
import { asBests, chooseBests, readBests, slotOf } from './bests.ts';
import { boardsOf, changeEntries, type Entry, matchesAtTop, ranksOf } from './boards.ts';
import { insertRows, listOf } from './bulk.ts';
import type { MatchRecord } from './match-record.ts';
import { addReplays, withReplays } from './replays.ts';
import type { Queries, Tables } from './tables.ts';
import { Tallies } from './tallies.ts';

export interface SavedMatch extends StoredResult {
  /** False if the database had it already. */
  isNew: boolean;
}

interface NumberedMatch {
  record: MatchRecord;
  seq: number;
  isNew: boolean;
  /** Filled in as it is ranked. */
  saved: SavedMatch;
}

/** One ranked score. */
interface Score {
  match: NumberedMatch;
  entry: Entry;
  /** As it would stand among the bests: of all time, and then of its week. */
  asBests: Entry[];
}

/**
 * Adds those that the database lacks, within `Database.write`, and ranks them all. The number of
 * queries does not grow with the number of matches, of which there is at least one.
 */
export async function addMatches(
  queries: Queries,
  records: MatchRecord[],
  spareReplayBytes?: number,
): Promise<SavedMatch[]> {
  const matches = await numbered(queries, records);
  const added = matches.filter((match) => match.isNew);
  const scores = matches.flatMap(scoresOf);
  const newScores = scores.filter(({ match }) => match.isNew);
  const { winners, beaten, bySlot } = chooseBests(
    await readBests(
      queries,
      scores.flatMap((score) => score.asBests),
    ),
    // Every row of a player's board has its replay.
    newScores.flatMap(({ match, asBests }) => (match.record.replay ? asBests : [])),
  );
  const bestsOf = (score: Score) => score.asBests.map((best) => bySlot.get(slotOf(best)));
  const weekBests = scores.flatMap((score) => bestsOf(score)[1] ?? []);
  const toRank = [...scores.map(({ entry }) => entry), ...weekBests];

  if (added.length > 0) await insertMatches(queries, added);
  const tallies = await Tallies.read(queries, [...toRank, ...winners, ...beaten]);
  const entries = newScores.map(({ entry }) => entry);
  await changeEntries(queries, [...entries, ...winners], beaten, tallies);
  const ranked = await ranksOf(queries, toRank, tallies);
  const ranks = new Map(toRank.map((entry, at) => [entry, itemAt(ranked, at)]));

  const newAtTop = entries.filter((entry) => (ranks.get(entry) ?? Infinity) <= BOARD_SIZE);
  const onBoards = new Set([...newAtTop, ...winners].map((entry) => entry.match_seq));
  // Whatever was on those boards is now at most this many places below them.
  const pushedOff = await matchesAtTop(queries, boardsOf(newAtTop), entries.length, BOARD_SIZE);
  await addReplays(
    queries,
    added.map(({ seq, record: { replay, appearances } }) => {
      return { matchSeq: seq, replay, appearances, isOnBoard: onBoards.has(seq) };
    }),
    [...pushedOff, ...beaten.map((entry) => entry.match_seq)],
    spareReplayBytes,
  );

  const kept = await withReplays(
    queries,
    matches.map(({ seq }) => seq),
  );
  for (const { seq, record, saved } of matches) if (kept.has(seq)) saved.replayId = record.id;
  for (const score of scores) noteRanks(score, bestsOf(score), ranks);
  return matches.map(({ saved }) => saved);
}

/** `bests` are the player's, now that the score is stored. */
function noteRanks(
  { match, entry }: Score,
  bests: (Entry | undefined)[],
  ranks: Map<Entry, number>,
) {
  const { ordinal, board, match_seq } = entry;
  const [allTime, week] = bests;
  itemAt(match.saved.ranks, ordinal)[board] = ranks.get(entry) ?? 0;
  if (!allTime?.player_id) return;
  ((match.saved.boards ??= {})[ordinal] ??= {})[board] = {
    isBest: allTime.match_seq === match_seq && allTime.ordinal === ordinal,
    weekRank: (week && ranks.get(week)) ?? null,
  };
}

async function numbered(queries: Queries, records: MatchRecord[]): Promise<NumberedMatch[]> {
  const stored = queries.selectFrom('matches').select(['id', 'seq']);
  const lastSeq = queries.selectFrom('matches').select(({ fn }) => fn.max('seq').as('seq'));
  const rows = await stored
    .where('id', 'in', listOf(records.map((record) => record.id)))
    .unionAll(stored.where('seq', '=', lastSeq))
    .execute();
  const seqs = new Map(rows.map(({ id, seq }) => [id, seq]));
  let last = Math.max(0, ...seqs.values());
  return records.map((record) => {
    const isNew = !seqs.has(record.id);
    const saved = { isNew, replayId: null, ranks: record.standings.map((): Scores => ({})) };
    return { record, seq: seqs.get(record.id) ?? ++last, isNew, saved };
  });
}

function scoresOf(match: NumberedMatch): Score[] {
  const { game, variant, at: finished_at, standings, predatesPlayers } = match.record;
  return standings.flatMap(({ playerId = null, scores, sortKeys }, ordinal) =>
    Object.entries(sortKeys).map(([board, sort_key]) => {
      const entry = {
        match_seq: match.seq,
        ordinal,
        game,
        board,
        variant,
        score: scores[board] ?? 0,
        sort_key,
        finished_at,
        player_id: null,
        expires_at: null,
      };
      return { match, entry, asBests: playerId || predatesPlayers ? asBests(entry, playerId) : [] };
    }),
  );
}

async function insertMatches(queries: Queries, matches: NumberedMatch[]): Promise<void> {
  const rows = matches.map(({ seq, record }): Tables['matches'] => {
    const { id, game, variant, ending, ticks, at: finished_at } = record;
    return { seq, id, game, variant, ending, ticks, finished_at };
  });
  const standings = matches.flatMap(({ seq, record }) =>
    record.standings.map((standing, ordinal): Tables['standings'] => ({
      match_seq: seq,
      ordinal,
      seat: standing.seat,
      session_id: standing.sessionId,
      name: standing.name,
      place: standing.place,
      scores: JSON.stringify(standing.scores),
      player_id: standing.playerId ?? null,
    })),
  );
  await insertRows(queries, 'matches', rows).execute();
  if (standings.length > 0) await insertRows(queries, 'standings', standings).execute();
}
