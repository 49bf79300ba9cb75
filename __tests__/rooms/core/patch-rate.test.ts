import { Button } from '../../../engine/buttons.ts';
import carRace from '../../../games/car-race/game.ts';
import spacewar from '../../../games/spacewar/game.ts';
import { carRaceWire } from '../../../schema/car-race.ts';
import { spacewarWire } from '../../../schema/spacewar.ts';
import { pass, useVirtualRooms } from '../../support/virtual-room.ts';

const SPARSE = { isSparse: true };
const arcade = useVirtualRooms();
const openRace = () => arcade().open(carRace, carRaceWire);

/** In ticks: the commonest over five seconds, since news has patches of its own. */
async function patchGap({ patchTicks }) {
  patchTicks.length = 0;
  await pass(5000);
  const gaps = patchTicks.slice(1).map((tick, at) => tick - patchTicks[at]);
  return gaps.sort((a, b) => a - b)[gaps.length >> 1];
}

test('a lone racer gets two patches a second, but only by asking, and only while alone', async () => {
  const [stock, room] = [openRace(), openRace()];
  stock.join('Ada');
  const racer = room.join('Bob', {}, SPARSE);
  expect([await patchGap(stock), await patchGap(room)]).toEqual([3, 12]);
  expect(room.core.members.all.get(racer.sessionId).presence).toBe('present');

  for (const request of [{}, { spectate: true }]) {
    const other = room.join('Cy', request, SPARSE);
    expect([other.isBatched, racer.isBatched]).toEqual([request.spectate === true, false]);
    expect(await patchGap(room)).toBe(3);
    room.core.onDisconnect(other, true);
    expect(await patchGap(room)).toBe(12);
  }
});

test('the effect of a late input, which a lone racer cannot predict, goes with the next patch of the game’s', async () => {
  const room = openRace();
  const racer = room.join('Ada', {}, SPARSE);
  await pass(13.5 * carRace.tickMs);
  racer.press(Button.UP | Button.LEFT, 10);
  await pass(10 * carRace.tickMs);
  expect(room.patchTicks.filter((tick) => tick > 12)).toEqual([15]);
});

test('a duel that waits is sparse, and one against the bot is not', async () => {
  const room = arcade().open(spacewar, spacewarWire);
  const pilot = room.join('Ada', {}, SPARSE);
  expect(await patchGap(room)).toBe(30);
  pilot.say('ready');
  expect(await patchGap(room)).toBe(5);
});
