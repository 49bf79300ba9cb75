import { clamp } from '../../engine/maths.ts';
import type { DuelState } from '../../schema/duel.ts';
import { RECONNECT_SECONDS } from '../../schema/messages.ts';
import type { Session } from '../net/session.ts';
import { every, onAbort } from '../ui/lifetime.ts';
import type { GameContext } from '../games/game-client.ts';
import { absenceNotice } from './absence.ts';
import { countdown } from './countdown.ts';
import { type Duel, readDuel, type SideLook, type SideState } from './duel.ts';
import type { DuelHud } from './hud.ts';
import { DuelPanels } from './panels.ts';

export interface DuelOptions<State, Look extends SideLook> {
  hud: DuelHud;
  sides: readonly Look[];
  duellist(state: State, side: Look['key']): SideState;
  winningScore: number;
  howToPlay: string;
  commandRows?: () => HTMLElement[];
  /** The tick on the screen, so that "go" and the first movement come together. */
  drawnTick(): number;
}

const COUNTDOWN_POLL_MS = 50;

/** All that a live match of rounds shows round its field: score, countdown, pause, waiting and result. */
export function showDuelScreens<State extends DuelState, Look extends SideLook>(
  {
    session,
    root,
    signal,
    inviteUrl,
    afterMatch,
  }: Omit<GameContext, 'session'> & { session: Session<State> },
  options: DuelOptions<State, Look>,
): void {
  const { hud, howToPlay, commandRows } = options;
  const { seats, flow } = session.game;
  const count = countdown(options.winningScore);
  hud.callouts.append(...count.elements);
  const sendReady = () => session.send('ready');
  const panels = new DuelPanels({
    parent: root,
    signal,
    inviteUrl,
    seats,
    howToPlay,
    commandRows,
    sendReady,
    afterMatch,
  });
  const showAbsence = absenceNotice(signal, flow.kind === 'rounds' && flow.pauses > 0);
  const secondsIn = (ticks: number) => (ticks * session.clock.tickMs) / 1000;
  let shown: Duel | undefined;

  function show(state: State): void {
    const sides = options.sides.map((look) => ({ look, wire: options.duellist(state, look.key) }));
    const duel = readDuel(state, sides, session.sessionId);
    // Most patches only move the pieces.
    if (JSON.stringify(duel) === JSON.stringify(shown)) return;
    shown = duel;
    panels.show(duel, hud.showScore(duel.contenders));
  }

  show(session.state);
  onAbort(signal, session.onState(show));
  for (const type of ['match_over', 'match_saved'] as const) {
    const stop = session.onMessage(type, ({ replayId }) => panels.offerReplay(replayId));
    onAbort(signal, stop);
  }
  every(COUNTDOWN_POLL_MS, signal, () => {
    const { state } = session;
    const tick = options.drawnTick();
    count.show(state, secondsIn(state.startsAt - tick));
    // A server of version 0.1.0 does not say until when.
    const secondsAway = state.awayUntil ? secondsIn(state.awayUntil - tick) : RECONNECT_SECONDS;
    if (shown)
      showAbsence(shown, state.paused, clamp(Math.ceil(secondsAway), 0, RECONNECT_SECONDS));
  });
}
