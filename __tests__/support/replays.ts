import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { ByteWriter } from '../../engine/bytes.ts';
import { Match } from '../../engine/match.ts';
import { plainToText } from '../../engine/plain-data.ts';
import { writeEvent } from '../../engine/replay/events.ts';
import { decodeReplay, encodeReplay } from '../../engine/replay/format.ts';
import { FULL_PACE, raceBotButtons } from '../../games/car-race/bot.ts';
import { isNpc, laneOffset } from '../../games/car-race/car.ts';
import carRace from '../../games/car-race/game.ts';
import type { FinishedRun } from '../../games/car-race/race.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { GAMES } from '../../cli/games.ts';
import { newId } from '../../server/storage/ids.ts';
import type { Store, StoreOptions } from '../../server/storage/store.ts';
import { ROOT } from './server.ts';

export interface RecordedRun {
  run: FinishedRun;
  file: Uint8Array;
  playerId?: string;
}

function runOf({ ending, ticks, standings: [{ seat, name, scores }], replay }): RecordedRun {
  const { distance: score = 0, laps, lap: bestLapMs = 0 } = scores;
  return { run: { seat, name, reason: ending, score, laps, bestLapMs, ticks }, file: replay };
}

/** A match of the race, driven by seat. */
export function recordedRace(seed = 1) {
  const match = new Match(carRace, seed);
  const race = match.world;
  const idOf = (seat) => match.players[seat].sessionId;
  const humans = () => race.cars.filter((car) => !isNpc(car));
  let arrivals = 0;

  return {
    match,
    race,
    humans,
    get finished() {
      return match.results.map(runOf);
    },
    join: (name) => match.sit({ sessionId: `session${++arrivals}`, name, isRanked: true }),
    leave: (seat) => match.stand(idOf(seat)),
    /** Bots drive every human's car for this many ticks. */
    drive(ticks: number, pace = FULL_PACE.pace) {
      for (let tick = 0; tick < ticks; tick++) {
        for (const car of humans()) {
          const style = { lane: laneOffset(car.seat), pace };
          match.input(idOf(car.seat), raceBotButtons(car, DEFAULT_TRACK, style));
        }
        match.step();
      }
    },
  };
}

/** One bot's run among NPCs. A lap takes about 2,000 ticks. */
export function botReplay({ ticks = 240, name = 'Ada', seed = 1, pace = FULL_PACE.pace } = {}) {
  const room = recordedRace(seed);
  const seat = room.join(name);
  room.drive(ticks, pace);
  if (room.finished.length === 0) room.leave(seat);
  return room.finished[0]!;
}

/** The result of a whole match of rounds, in which `name` lets the game's bot play for them. */
export function botMatch(game, { name = 'Ada', seed = 1, maxTicks = 200_000 } = {}) {
  const match = new Match(game, seed);
  const mind = { seed };
  const seat = match.sit({ sessionId: 'seeded', name, isRanked: true });
  match.ready('seeded');
  while (match.results.length === 0 && match.tick < maxTicks) {
    if (match.tick % game.ticksPerBotLook === 0) {
      match.input('seeded', game.input.pack(game.bot(match.world, seat, mind)));
    }
    match.step();
  }
  match.stand('seeded');
  return match.results[0];
}

/**
 * The file with a change, and with its length and checksum made right again. `change` gets
 * `{ claim, start, finalHash, events }`, where the events are an array of `{ tick, event }`.
 */
export function forge(file: Uint8Array, change: (parts) => unknown, games = GAMES) {
  const { game, events: reader, ...rest } = decodeReplay(file.slice(), games);
  const parts = { ...rest, events: [] };
  for (let next = reader.next(); next; next = reader.next()) parts.events.push(next);
  change(parts);
  const out = new ByteWriter();
  parts.events.forEach(({ tick, event }, at) =>
    writeEvent(out, game, tick - (parts.events[at - 1]?.tick ?? 0), event),
  );
  const { claim, start, finalHash } = parts;
  const { version } = start;
  return encodeReplay({
    game: game.name,
    version,
    claim,
    finalHash,
    start: plainToText(start),
    events: out.written(),
  });
}

export const BUILT_STORE = join(ROOT, 'dist/node/server/storage/store.js');
export const silentLog = { info() {}, warn() {}, error() {} };

/** The built store, loaded by Node itself and not by Jest: its thread needs real files. */
export function openBuiltStore(options: Partial<StoreOptions>): Promise<Store> {
  const load = runInThisContext(`process.getBuiltinModule('node:module').createRequire`)(
    __filename,
  );
  return load(BUILT_STORE).openStore({ log: silentLog, games: [carRace], ...options });
}

function resultOf({ seat, name, score, laps, bestLapMs, reason, ticks }, replay, playerId) {
  const scores = { distance: score, laps, ...(bestLapMs > 0 && { lap: bestLapMs }) };
  const standings = [
    { seat, sessionId: 'seeded', playerId, userId: playerId, name, place: 1, scores },
  ];
  return { game: 'car_race', variant: DEFAULT_TRACK.id, ending: reason, ticks, standings, replay };
}

/** Puts runs in a data folder, in order, each by a new player unless it has a `playerId`, and returns their ranks and replay ids. */
export async function seedStore(dataFolder: string, runs: RecordedRun[]) {
  const store = await openBuiltStore({ dataFolder });
  const stored = await Promise.all(
    runs.map(
      ({ run, file, playerId = newId() }) => store.save(resultOf(run, file, playerId)).stored,
    ),
  );
  await store.close(10_000);
  return stored.map(({ replayId, ranks: [ranks] }) => ({
    replayId,
    rank: ranks.distance,
    lapRank: ranks.lap ?? null,
  }));
}
