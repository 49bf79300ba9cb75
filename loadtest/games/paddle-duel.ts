import { Lockstep } from '../../client/games/paddle-duel/model/lockstep.ts';
import paddleDuel from '../../games/paddle-duel/game.ts';
import { SIDES } from '../../games/paddle-duel/match.ts';
import {
  decodeControls,
  fromControls,
  type MatchSnapshot,
  PaddleDuelState,
} from '../../schema/paddle-duel.ts';
import { keepDuelling } from '../bots/duel.ts';
import type { Player } from '../bots/seat.ts';

const LOOK_MS = 50;

/** No positions travel, so it runs the match itself, up to the tick that it reckons is due. */
export const paddlerWith = (adjust: (buttons: number) => number): Player<PaddleDuelState> => ({
  State: PaddleDuelState,
  play(seat) {
    keepDuelling(seat);
    const { room } = seat;
    const side = SIDES.find((each) => seat.state.players.get(each)?.sessionId === room.sessionId);
    if (!side) return;
    let lockstep: Lockstep | undefined;
    let patchedAtMs = performance.now();
    let thoughtTick = seat.state.tick;

    room.onMessage('snapshot', (snapshot: MatchSnapshot) => (lockstep = new Lockstep(snapshot)));
    room.onMessage('in', (bytes: Uint8Array) => {
      const stamped = decodeControls(bytes, seat.state.tick);
      lockstep?.add(stamped);
      seat.shown(fromControls(stamped.controls)?.[side]);
    });
    seat.onState(({ tick }) => {
      patchedAtMs = performance.now();
      lockstep?.forgetBefore(tick);
    });

    const { tickMs, ticksPerPatch } = paddleDuel;
    seat.every(LOOK_MS, () => {
      const ticksSincePatch = Math.min((performance.now() - patchedAtMs) / tickMs, ticksPerPatch);
      let buttons = seat.held;
      while (lockstep && thoughtTick < seat.state.tick + ticksSincePatch) {
        const { match, controls } = lockstep.after(++thoughtTick);
        if (fromControls(controls))
          buttons = paddleDuel.input.pack(paddleDuel.bot(match, SIDES.indexOf(side), seat.mind));
      }
      seat.hold(adjust(buttons));
    });
  },
});

export const paddler = paddlerWith((buttons) => buttons);
