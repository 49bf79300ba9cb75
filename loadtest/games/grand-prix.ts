import { raceBotButtons, styleOfSeat } from '../../games/car-race/bot.ts';
import { trackOf } from '../../games/car-race/circuit.ts';
import { readCar } from '../../schema/car-race.ts';
import { GrandPrixState } from '../../schema/grand-prix.ts';
import { keepDuelling } from '../bots/duel.ts';
import type { Player } from '../bots/seat.ts';

/** It drives as in the endless race: the room's own bots steer too finely for one look a patch. */
export const grandPrixDriver: Player<GrandPrixState> = {
  State: GrandPrixState,
  play(seat) {
    const { room, tally } = seat;
    keepDuelling(seat);
    seat.onState((state) => {
      const [key, own] = [...state.cars].find(([, car]) => car.sessionId === room.sessionId) ?? [];
      if (!own || own.parked || state.phase !== 'playing') return seat.shown(undefined);
      seat.shown(own.buttons);
      tally.traffic.looks++;
      if (own.speed > 0) tally.traffic.looksInMotion++;
      const track = trackOf(state);
      const car = readCar(own, Number(key), state.tick, track);
      seat.hold(raceBotButtons(car, track, styleOfSeat(car.seat, track.width)));
    });
  },
};
