import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { sql } from 'kysely';
import { openDatabase } from '../../../server/storage/database.ts';
import { type MatchRecord, recordOf } from '../../../server/storage/match-record.ts';
import { leaderboard } from '../../../server/storage/version-1.ts';
import { WriteQueue } from '../../../server/storage/write-queue.ts';
import { startPostgres, type TestPostgres } from '../../support/postgres.ts';
import { describeWith } from '../../support/programs.ts';
import { BUILT_STORE, openBuiltStore, silentLog } from '../../support/replays.ts';
import { scratchFolder } from '../../support/server.ts';

export const DISTANCE = leaderboard('distance');
export const LAP = leaderboard('lap');

const RACE_BOARDS = { distance: { better: 'higher' }, lap: { better: 'lower' } } as const;
/** `darts` stands for any game with several seats and a board. */
export const GAMES = [
  { name: 'car_race', boards: RACE_BOARDS },
  { name: 'darts', boards: { points: { better: 'higher' } } },
  { name: 'spacewar', boards: {} },
];

let made = 0;

/** A result, with an id and a time. Its replay is only a few bytes that tell it from the others. */
export function aMatch(game: string, players: object[], fields = {}): MatchRecord {
  const number = ++made;
  const standings = players.map((player, seat) => {
    const [sessionId, name] = [`session-${number}-${seat}`, `Player ${number}`];
    return { seat, sessionId, name, place: seat + 1, scores: {}, ...player };
  });
  const replay = Uint8Array.of(0, 255, number, number >> 8);
  const result = { game, variant: '', ending: 'left', ticks: 50, standings, replay };
  const record = recordOf(
    result,
    GAMES.find(({ name }) => name === game),
  );
  const { at = '2026-01-01T00:00:00.000Z' } = fields;
  return { ...record, at, startedAt: at, ...fields };
}

export function aRun({ distance = 100, lap = 0, name = `Driver ${made}`, ...fields } = {}) {
  const scores = { distance, laps: lap ? 1 : 0, ...(lap && { lap }) };
  return aMatch('car_race', [{ name, scores }], { variant: 'tsukuba', ...fields });
}

/** A run that a player has just finished. `more` goes into the record. */
export function runBy({ id: playerId, name }, scores, more = {}) {
  const fields = { variant: 'tsukuba', at: new Date().toISOString(), ...more };
  const appearances = [{ seat: 0, name, playerId }];
  return aMatch('car_race', [{ playerId, name, scores }], { appearances, ...fields });
}

export const manyRuns = (count: number, fieldsOf = (index: number) => ({ distance: index + 1 })) =>
  Array.from({ length: count }, (_, index) => aRun(fieldsOf(index)));

/** A log that keeps its lines as `{ level, message, ...fields }`. */
export function keptLog() {
  const lines = [];
  const at = (level) => (fields, message) => lines.push({ level, message, ...fields });
  return { lines, info: at('info'), warn: at('warn'), error: at('error') };
}

/** A queue whose `outcomes` can be read, and that has nowhere to defer to. */
export function aQueue(write, parts = {}) {
  const outcomes: string[] = [];
  const onWrite = (outcome) => outcomes.push(outcome);
  const defer = () => ({ count: 0, cause: 'no disk' });
  const queue = new WriteQueue({ write, defer, log: silentLog, onWrite, ...parts });
  cleanUps.push(() => queue.close());
  return Object.assign(queue, { outcomes });
}

/** Another process, which runs `body` with an open `store` and `run(distance)` to make results. */
export async function storeProcess(location, body: string) {
  const script = `(async () => {
    const log = { info() {}, warn() {}, error: console.error };
    const store = await require(${JSON.stringify(BUILT_STORE)})
      .openStore({ ...${JSON.stringify({ ...location, games: GAMES })}, log });
    const template = ${JSON.stringify(aRun())};
    const run = (distance) => ({
      ...template,
      standings: [{ ...template.standings[0], scores: { distance } }],
      replay: Uint8Array.of(7),
    });
    ${body}
  })()`;
  const child = spawn(process.execPath, ['--eval', script]);
  const [output, errors, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { output, errors, ending: signal ?? code };
}

const cleanUps: (() => unknown)[] = [];

export const atCleanUp = (action: () => unknown) => cleanUps.push(action);

export async function cleanUp() {
  for (const action of cleanUps.splice(0).reverse()) await action();
}

/** Adds `rows(text)` to a connection, and closes it at `cleanUp`. */
export function tracked(database) {
  cleanUps.push(() => database.close());
  const rows = async (text) => (await sql.raw(text).execute(database.queries)).rows;
  return { ...database, rows };
}

/** An empty store's place, and ways into it that `cleanUp` closes. */
export function place(databaseUrl?: string) {
  const location = { dataFolder: scratchFolder(), databaseUrl };
  cleanUps.push(() => rmSync(location.dataFolder, { recursive: true, force: true }));
  const database = async () => tracked(await openDatabase(location));

  async function store(options = {}) {
    const outcomes: string[] = [];
    const onWrite = (outcome) => outcomes.push(outcome);
    const opened = await openBuiltStore({ ...location, games: GAMES, onWrite, ...options });
    cleanUps.push(() => opened.close(5000));
    return Object.assign(opened, { outcomes });
  }

  /** Holds the write lock, as another program might, until the result is called. */
  async function lock() {
    const holder = await database();
    return new Promise<() => Promise<unknown>>((locked) => {
      const released = holder.write(async (queries) => {
        // However long the test stalls.
        if (databaseUrl)
          await sql`set local idle_in_transaction_session_timeout = 0`.execute(queries);
        await new Promise<void>((release) => {
          cleanUps.push(release);
          locked(() => (release(), released));
        });
      });
    });
  }

  return { location, database, store, lock };
}

export type Place = ReturnType<typeof place>;

/** Declares the same tests for SQLite and for PostgreSQL. `empty` gives a new store's place. */
export function onBothDatabases(tests: (empty: () => Promise<Place>) => void) {
  describe('SQLite', () => tests(async () => place()));
  describeWith('postgres')('PostgreSQL', () => {
    let postgres: TestPostgres;
    beforeAll(async () => void (postgres = await startPostgres()));
    afterAll(() => postgres.stop());
    tests(async () => place(await postgres.createDatabase()));
  });
}
