import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { FULL_PACE, raceBotButtons } from '../../games/car-race/bot.ts';
import { isNpc, laneOffset } from '../../games/car-race/car.ts';
import {
  applyEvent,
  createRace,
  type FinishedRun,
  nextFreeSeat,
  type RaceEvent,
  stepRace,
} from '../../games/car-race/race.ts';
import carRace from '../../games/car-race/game.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { decodeReplay, encodeReplay, type Replay } from '../../games/replay/format.ts';
import { RaceRecorder } from '../../games/replay/recorder.ts';
import type { Store, StoreOptions } from '../../server/storage/store.ts';
import { ROOT } from './server.ts';

export interface RecordedRun {
  run: FinishedRun;
  file: Uint8Array;
}

/** A race with a recorder, used as a room uses them. */
export function recordedRace(seed = 1) {
  const track = DEFAULT_TRACK;
  const race = createRace(track, seed);
  const recorder = new RaceRecorder(race, track);
  const finished: RecordedRun[] = [];
  const finish = (run) => run && finished.push({ run, file: recorder.finish(run) });
  const humans = () => race.cars.filter((car) => !isNpc(car));

  function apply(event: RaceEvent) {
    recorder.record(event);
    finish(applyEvent(race, track, event));
  }

  function join(name: string) {
    const seat = nextFreeSeat(race)!;
    apply({ type: 'join', seat, name });
    return seat;
  }

  const step = () => stepRace(race, track).forEach(finish);

  /** Bots drive every human's car for this many ticks. */
  function drive(ticks: number, pace = FULL_PACE.pace) {
    for (let tick = 0; tick < ticks; tick++) {
      for (const car of humans()) {
        const buttons = raceBotButtons(car, track, { lane: laneOffset(car.seat), pace });
        apply({ type: 'buttons', seat: car.seat, buttons });
      }
      step();
    }
  }

  return { race, recorder, finished, humans, apply, join, step, drive };
}

/** One bot's run among NPCs. A lap takes about 2,000 ticks. */
export function botReplay({ ticks = 240, name = 'Ada', seed = 1, pace = FULL_PACE.pace } = {}) {
  const room = recordedRace(seed);
  const seat = room.join(name);
  room.drive(ticks, pace);
  if (room.finished.length === 0) room.apply({ type: 'leave', seat });
  return room.finished[0]!;
}

/** The file with a change, and with its length and checksum made right again. */
export function forge(file: Uint8Array, change: (replay: Replay) => void) {
  const replay = decodeReplay(file.slice());
  change(replay);
  return encodeReplay(replay);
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

function resultOf({ seat, name, score, laps, bestLapMs, reason, ticks }, replay) {
  const scores = { distance: score, laps, ...(bestLapMs > 0 && { lap: bestLapMs }) };
  const standings = [{ seat, sessionId: '', name, place: 1, scores }];
  return { game: 'car_race', variant: DEFAULT_TRACK.id, ending: reason, ticks, standings, replay };
}

/** Puts runs in a data folder, in order, and returns their ranks and replay ids. */
export async function seedStore(dataFolder: string, runs: RecordedRun[]) {
  const store = await openBuiltStore({ dataFolder });
  const stored = await Promise.all(
    runs.map(({ run, file }) => store.save(resultOf(run, file)).stored),
  );
  await store.close(10_000);
  return stored.map(({ replayId, ranks: [ranks] }) => ({
    replayId,
    rank: ranks.distance,
    lapRank: ranks.lap ?? null,
  }));
}
