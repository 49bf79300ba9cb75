// Sets what the bots saw against the database, which it reads itself.
import { join } from 'node:path';
import Libsql from 'libsql';
import type { Game } from '../../engine/game.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import carRace from '../../games/car-race/game.ts';
import grandPrix from '../../games/grand-prix/game.ts';
import moveTest from '../../games/move-test/game.ts';
import paddleDuel from '../../games/paddle-duel/game.ts';
import spacewar from '../../games/spacewar/game.ts';
import { type Check, none } from '../soak/checks.ts';
import { figure } from '../support/table.ts';
import type { Mix } from './mix.ts';

const GAMES: Game[] = [carRace, grandPrix, moveTest, paddleDuel, spacewar];

interface Row {
  id: string;
  game: string;
  ticks: number;
  finished_at: string;
  session_id: string;
  file: ArrayBuffer | null;
}

function readStandings(dataFolder: string): Row[] {
  const database = new Libsql(join(dataFolder, 'coinop.sqlite'));
  const query = `select id, game, ticks, finished_at, session_id, file from matches
    join standings on standings.match_seq = seq
    left join match_replays on match_replays.match_seq = seq where session_id <> ''`;
  try {
    return database.prepare(query).all() as Row[];
  } finally {
    database.close();
  }
}

function verifies({ file }: Row): boolean {
  try {
    return !!file && !!verifyReplay(new Uint8Array(file), GAMES);
  } catch {
    return false;
  }
}

export function auditResults({ told, movedAt }: Mix, dataFolder: string): Check[] {
  const rows = readStandings(dataFolder);
  const stored = new Set(rows.map(({ session_id, id }) => `${session_id} ${id}`));
  const missing = [...told].flatMap(([sessionId, ids]) =>
    [...ids].filter((id) => !stored.has(`${sessionId} ${id}`)),
  );
  const spansMove = ({ game, ticks, finished_at, session_id }: Row) => {
    const endMs = Date.parse(finished_at);
    const startMs = endMs - ticks * (GAMES.find(({ name }) => name === game)?.tickMs ?? 0);
    return movedAt.get(session_id)?.some((atMs) => startMs < atMs && atMs < endMs);
  };
  const spanning = [...new Map(rows.filter(spansMove).map((row) => [row.id, row])).values()];
  const games = [...new Set(spanning.map(({ game }) => game))].sort().join(', ');
  const untold = rows.filter(({ session_id, id }) => !told.get(session_id)?.has(id));
  return [
    none('results told and not stored', missing.length),
    none('results stored and not told, as a second copy would be', untold.length),
    [`replays that span a move (${games})`, figure(spanning.length), spanning.length > 0],
    none('… that do not verify', spanning.filter((row) => !verifies(row)).length),
  ];
}
