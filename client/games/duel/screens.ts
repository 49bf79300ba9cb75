import type { DuellistState, DuelState } from '../../../schema/duel.ts';
import { RECONNECT_SECONDS } from '../../../schema/messages.ts';
import type { Session } from '../../net/session.ts';
import { every, onAbort } from '../../ui/lifetime.ts';
import type { GameContext } from '../game-client.ts';
import { absenceNotice } from './absence.ts';
import { countdown } from './countdown.ts';
import { type Duel, readDuel, type SideLook } from './duel.ts';
import type { DuelHud } from './hud.ts';
import { DuelPanels } from './panels.ts';

export interface DuelOptions<State, Look extends SideLook> {
  hud: DuelHud;
  sides: readonly Look[];
  duellist(state: State, side: Look['key']): DuellistState;
  winningScore: number;
  howToPlay: string;
  /** The tick on the screen, so that "go" and the first movement come together. */
  drawnTick(): number;
}

const COUNTDOWN_POLL_MS = 50;

/** All that a live duel shows round its field: score, countdown, pause, waiting and result. */
export function showDuelScreens<State extends DuelState, Look extends SideLook>(
  { session, root, signal, inviteUrl }: Omit<GameContext, 'session'> & { session: Session<State> },
  options: DuelOptions<State, Look>,
): void {
  const { hud, howToPlay } = options;
  const count = countdown(options.winningScore);
  hud.callouts.append(...count.elements);
  const sendReady = () => session.send('ready');
  const panels = new DuelPanels({ parent: root, signal, inviteUrl, howToPlay, sendReady });
  const showAbsence = absenceNotice(signal);
  const secondsIn = (ticks: number) => (ticks * session.clock.tickMs) / 1000;
  let shown: Duel | undefined;

  function show(state: State): void {
    const sides = options.sides.map((look) => ({ look, wire: options.duellist(state, look.key) }));
    const duel = readDuel(state, sides, session.sessionId);
    showAbsence(duel, state.paused, RECONNECT_SECONDS);
    // Most patches only move the pieces.
    if (JSON.stringify(duel) === JSON.stringify(shown)) return;
    shown = duel;
    panels.show(duel, hud.showScore(duel.contenders));
  }

  show(session.state);
  onAbort(signal, session.onState(show));
  onAbort(
    signal,
    session.onMessage('match_over', ({ replayId }) => panels.offerReplay(replayId)),
  );
  every(COUNTDOWN_POLL_MS, signal, () => {
    count.show(session.state, secondsIn(session.state.startsAt - options.drawnTick()));
  });
}
