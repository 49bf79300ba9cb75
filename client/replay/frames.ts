import type { Moment } from '../../engine/replay/scrubber.ts';
import { declaredBodies } from '../net/declared-bodies.ts';
import type { Frame } from '../net/frame.ts';
import { worldAt } from './look.ts';

/** A moment of the replay of a game that declares its state, as a live room would show it. */
export function frameOf<World>(moment: Moment<World>, isAtEnd: boolean): Frame<World> {
  const { replay, simulation, tick } = moment.playback;
  const { game, claim } = replay;
  const isRun = game.flow.kind === 'drop-in';
  const seats = simulation.seats.map((holder, seat) => {
    if (!holder) return null;
    const { name, away, commands } = holder;
    const isBot = holder.isBot || simulation.tally.leavers.includes(seat);
    const wins = simulation.wins[seat] ?? 0;
    return { name, isBot, away, commands, wins, place: simulation.placeOf(seat) };
  });
  return {
    world: worldAt(moment, declaredBodies<World>(game.state)),
    seats,
    ownSeat: isRun ? claim.standings[0]?.seat : undefined,
    options: simulation.options,
    phase: isAtEnd && !isRun ? 'over' : 'playing',
    isPaused: false,
    countdownSeconds: 0,
    tick: tick - 1 + moment.share,
  };
}
