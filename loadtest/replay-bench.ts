// The size of a ten-minute replay, the time to verify it, and the cost of recording it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { itemAt } from '../engine/item-at.ts';
import { chooseOptions } from '../engine/options.ts';
import { random, randomInt } from '../engine/random.ts';
import { Recorder } from '../engine/replay/recorder.ts';
import { verifyReplay } from '../engine/replay/verify.ts';
import type { Outcome } from '../engine/result.ts';
import type { MatchEvent } from '../engine/seats.ts';
import { Simulation } from '../engine/simulation.ts';
import { FULL_PACE, raceBotButtons } from '../games/car-race/bot.ts';
import { isNpc } from '../games/car-race/car.ts';
import { DRIVING_BUTTONS, SEATS, TICKS_PER_SECOND } from '../games/car-race/constants.ts';
import carRace from '../games/car-race/game.ts';
import { DEFAULT_TRACK as track } from '../games/car-race/tracks/index.ts';
import { Crowd } from './bots/crowd.ts';
import { PLAYERS } from './games/index.ts';
import { CLI, withServer } from './support/server-process.ts';
import { median } from './support/statistics.ts';
import { figure, hardware, table } from './support/table.ts';

const RUN_SECONDS = 600;
const RUN_TICKS = RUN_SECONDS * TICKS_PER_SECOND;
const ROUNDS = 9;
const SEEDS_TO_TRY = 50;
/** Bots do not watch the traffic, so the rivals leave the middle to the one that must last. */
const LANES = [0, 4, -4, 5, -5, 6, -6];
const LIVE_ROOMS = 50;
const JOINS_PER_SECOND = 200;
const WARM_UP_MS = 8000;
const LIVE_MS = 10_000;

/** Key changes a second of the six rivals. Without a rate they are bots that drive properly. */
const SCENARIOS = { 'Seven bots': undefined, 'Six rivals mash keys': 10 };

/** All that happens in a room, in order. A `tick` is one step. */
type Script = { seed: number; steps: (MatchEvent | 'tick')[]; ended: Map<number, Outcome[]> };

function newRace(seed: number) {
  const seats = new Array<null>(SEATS).fill(null);
  return new Simulation(carRace, {
    version: carRace.version,
    options: chooseOptions(carRace.options),
    seed,
    seats,
  });
}

/** A room that stays full for ten minutes. None if the bot in seat 0 does not last that long. */
function playRoom(seed: number, mashesPerSecond: number | undefined): Script | undefined {
  const simulation = newRace(seed);
  const race = simulation.world;
  const dice = { seed };
  const script: Script = { seed, steps: [], ended: new Map() };
  const run = (step: MatchEvent | 'tick') => {
    if (step === 'tick') simulation.step();
    else simulation.apply(step);
    const runs = simulation.outcomes.splice(0);
    if (runs.length > 0) script.ended.set(script.steps.length, runs);
    script.steps.push(step);
  };

  while (race.tick < RUN_TICKS) {
    for (const { seat } of race.cars.filter(isNpc)) {
      if (seat === 0 && race.tick > 0) return;
      run({ type: 'join', seat, name: `Driver ${seat}` });
    }
    for (const car of race.cars) {
      let { buttons } = car;
      if (!mashesPerSecond || car.seat === 0) {
        buttons = raceBotButtons(car, track, { ...FULL_PACE, lane: itemAt(LANES, car.seat) });
      } else if (random(dice) * TICKS_PER_SECOND < mashesPerSecond) {
        buttons ^= randomInt(dice, 1, DRIVING_BUTTONS);
      }
      if (buttons !== car.buttons) run({ type: 'input', seat: car.seat, input: buttons });
    }
    run('tick');
  }
  if (isNpc(itemAt(race.cars, 0))) return;
  for (const { seat } of race.cars.filter((car) => !isNpc(car))) run({ type: 'leave', seat });
  return script;
}

function fullRoom(mashesPerSecond: number | undefined): Script {
  for (let seed = 1; seed <= SEEDS_TO_TRY; seed++) {
    const script = playRoom(seed, mashesPerSecond);
    if (script) return script;
  }
  throw new Error('No bot lasted ten minutes.');
}

/** Plays the script as a room does, and returns the files. Each part can be left out. */
function perform({ seed, steps, ended }: Script, parts: { simulate?: true; record?: true }) {
  const simulation = newRace(seed);
  const recorder = parts.record && new Recorder(simulation);
  const files: Uint8Array[] = [];
  steps.forEach((step, index) => {
    if (step !== 'tick') {
      recorder?.record(step);
      if (step.type === 'join') recorder?.beginRun(step);
      simulation.apply(step);
    } else if (parts.simulate) simulation.step();
    else simulation.tick++;
    for (const outcome of ended.get(index) ?? []) {
      const file = recorder?.finish(outcome).replay;
      if (file && outcome.standings[0]?.seat === 0) files.push(file);
    }
  });
  return files;
}

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function wallMs(work: () => unknown): number {
  const before = performance.now();
  work();
  return performance.now() - before;
}

const typical = (measure: () => number) => median(Array.from({ length: ROUNDS }, measure));

function commandMs(file: Uint8Array): number {
  const folder = mkdtempSync(join(tmpdir(), 'coinop-'));
  try {
    const path = join(folder, 'run.coinop');
    writeFileSync(path, file);
    const verify = [fileURLToPath(CLI), 'verify', path];
    return typical(() => wallMs(() => execFileSync(process.execPath, verify)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The server's CPU for one full room over ten minutes, from a short spell with many. */
function roomCpuMs(): Promise<number> {
  return withServer({}, async (server) => {
    const crowd = new Crowd({
      endpoint: server.url.origin,
      game: 'car_race',
      player: PLAYERS.car_race,
    });
    try {
      await crowd.grow(LIVE_ROOMS * SEATS, JOINS_PER_SECOND);
      await sleep(WARM_UP_MS);
      const before = await server.ask('usage');
      await sleep(LIVE_MS);
      const after = await server.ask('usage');
      const cores = (after.cpuMicros - before.cpuMicros) / 1000 / (after.atMs - before.atMs);
      return (cores * RUN_SECONDS * 1000) / LIVE_ROOMS;
    } finally {
      await crowd.leave();
    }
  });
}

function measure(script: Script, roomMs: number) {
  const file = itemAt(perform(script, { simulate: true, record: true }), 0);
  // Timed without the simulation, in whose noise it would be lost.
  const recordingMs = typical(
    () => cpuMs(() => perform(script, { record: true })) - cpuMs(() => perform(script, {})),
  );
  return {
    events: (script.steps.length - RUN_TICKS) / SEATS / RUN_SECONDS,
    kilobytes: file.length / 1000,
    verifyMs: typical(() => wallMs(() => verifyReplay(file, [carRace]))),
    commandMs: commandMs(file),
    recordingMs,
    roomMs,
    recordingPercent: (100 * recordingMs) / roomMs,
  };
}

const FIGURES: [key: keyof ReturnType<typeof measure>, label: string, target?: number][] = [
  ['events', 'Events a second for each car'],
  ['kilobytes', 'File, kB', 60],
  ['verifyMs', 'Verifying, ms', 500],
  ['commandMs', 'All of `coinop verify`, ms'],
  ['recordingMs', 'CPU to record all seats, ms'],
  ['roomMs', 'CPU of a live room of bots, ms'],
  ['recordingPercent', 'Recording, % of that', 5],
];

const roomMs = await roomCpuMs();
const results = Object.values(SCENARIOS).map((rate) => measure(fullRoom(rate), roomMs));
const rows = FIGURES.map(([key, label, target = NaN]) => {
  const values = results.map((result) => result[key]);
  const isMissed = values.some((value) => value > target);
  if (isMissed) process.exitCode = 1;
  const cells = values.map((value) => figure(value, 1));
  return [label, ...cells, figure(target) + (isMissed ? ', missed' : '')];
});
console.log(table(['Ten minutes', ...Object.keys(SCENARIOS), 'Target'], rows));
console.log(`\nMedians of ${ROUNDS}. ${hardware()}.`);
