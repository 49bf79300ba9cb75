import type { Seat, Ticked } from './seat.ts';

/** Long enough for the next bot to arrive, or for the server to pair two that wait. */
const WAIT_FOR_OPPONENT_MS = 2000;
const GLANCE_MS = 500;

/** Asks for a rematch after each match, and plays the server's bot if nobody comes. */
export function keepDuelling(seat: Seat<Ticked & { phase: string }>): void {
  let { phase } = seat.state;
  let sinceMs = performance.now();
  seat.onState((state) => {
    if (state.phase === phase) return;
    phase = state.phase;
    sinceMs = performance.now();
    if (phase === 'over') seat.tally.finishes++;
  });
  seat.every(GLANCE_MS, () => {
    const isAlone = phase === 'waiting' && performance.now() - sinceMs > WAIT_FOR_OPPONENT_MS;
    if (isAlone || phase === 'over') seat.send('ready');
  });
}
