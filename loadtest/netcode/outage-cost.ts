import { itemAt } from '../../engine/item-at.ts';
import { raceBotButtons } from '../../games/car-race/bot.ts';
import { type Car, carOnStartLine } from '../../games/car-race/car.ts';
import { TICK_MS } from '../../games/car-race/constants.ts';
import { driveCar } from '../../games/car-race/driving.ts';
import { DEFAULT_TRACK as track } from '../../games/car-race/tracks/index.ts';

const OUTAGE_MS = 5000;

/** The bot's car on each tick of a lap at full speed, alone on the road. */
function flyingLap(): Car[] {
  const car = carOnStartLine(track, 0, 'Bot', 0);
  const lap: Car[] = [];
  for (let tick = 1; car.laps < 2; tick++) {
    car.buttons = raceBotButtons(car, track);
    if (car.laps === 1) lap.push({ ...car });
    driveCar(car, track, tick);
  }
  return lap;
}

/**
 * The share of a lap's ticks from which an outage costs a life, if the server goes on with the
 * last buttons for `noticeMs` before it counts the player as away.
 */
export function shareOfLapThatCostsALife(noticeMs: number): number {
  const lap = flyingLap();
  const { lives } = itemAt(lap, 0);
  const crashed = lap.filter((car) => {
    for (let tick = 0; tick * TICK_MS < OUTAGE_MS; tick++) {
      if (tick * TICK_MS >= noticeMs) Object.assign(car, { away: true, drops: 1 });
      driveCar(car, track, tick);
    }
    return car.lives < lives;
  });
  return crashed.length / lap.length;
}
