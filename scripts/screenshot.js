// Makes the README's picture: bots race on the built server, and Chromium watches one of them.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client } from 'colyseus.js';
import { chromium } from 'playwright-core';
import { raceBotButtons } from '../dist/node/games/car-race/bot.js';
import { laneOffset } from '../dist/node/games/car-race/car.js';
import { DEFAULT_TRACK as track } from '../dist/node/games/car-race/tracks/index.js';
import { Button } from '../dist/node/engine/buttons.js';
import { withServer } from '../dist/node/loadtest/support/server-process.js';
import { readCar } from '../dist/node/schema/car-race.js';
import { encodeInput } from '../dist/node/schema/input.js';

const OUTPUT = 'docs/images/race.png';
const VIEWPORT = { width: 1280, height: 680 };
/** By seat: a name, and the ticks that it waits at the start. The camera follows the last away. */
const DRIVERS = [
  ['Ayumi', 22],
  ['Marco', 8],
  ['さくら', 12],
  ['Noor', 18],
  ['Kofi', 4],
  ['Lena', 0],
];
const CRUISING_SPEED = 130;
/** On the way into the first corner. */
const SHUTTER_ALONG_UNITS = 325;
const GIVE_UP_MS = 90_000;

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function carOf({ state, sessionId }) {
  const [seat, wire] = [...state.cars].find(([, car]) => car.sessionId === sessionId) ?? [];
  return wire && readCar(wire, Number(seat), state.tick, track);
}

function drive(room, fromTick) {
  room.onStateChange(({ tick }) => {
    const car = carOf(room);
    if (!car || tick < fromTick) return;
    let buttons = raceBotButtons(car, track, { lane: 0.9 * laneOffset(car.seat), pace: 0.9 });
    if (car.speed >= CRUISING_SPEED) buttons &= ~Button.UP;
    room.sendBytes('input', encodeInput({ input: buttons }));
  });
}

async function photograph(address, browser) {
  const rooms = [];
  for (const [name] of DRIVERS)
    rooms.push(await new Client(address).joinOrCreate('car_race', { name }));
  const [followed] = rooms;

  const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-GB' });
  await page.goto(`${address}/watch/car_race/${followed.roomId}?quality=full`);
  await page.waitForSelector('.race-distance:not(:empty)');
  DRIVERS.forEach(([, wait], seat) => drive(rooms[seat], followed.state.tick + 12 + wait));

  const deadline = AbortSignal.timeout(GIVE_UP_MS);
  const hasArrived = ({ along }) => along > SHUTTER_ALONG_UNITS && along < track.length / 2;
  while (!hasArrived(carOf(followed))) await sleep(20, undefined, { signal: deadline });
  // Holds the frame, since a capture takes long enough for the cars to drive off.
  await page.evaluate('window.requestAnimationFrame = () => 0');
  await page.screenshot({ path: OUTPUT });
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-background-networking',
  ],
});
try {
  await withServer({}, ({ url }) => photograph(url.origin, browser));
  console.log(`Saved ${OUTPUT}`);
} finally {
  await browser.close();
}
