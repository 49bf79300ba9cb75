import type { DuellistState, DuelState } from '../../../schema/duel.ts';
import { RECONNECT_SECONDS } from '../../../schema/messages.ts';
import type { Session } from '../../net/session.ts';
import { fill, h, setText } from '../../ui/dom.ts';
import { after, every, onAbort, within } from '../../ui/lifetime.ts';
import type { GameContext } from '../game-client.ts';
import { countdown } from './countdown.ts';
import { type Duel, readDuel, type SideLook } from './duel.ts';
import { openResult, openWaiting, type PanelSetting, type RefreshPanel } from './panels.ts';
import { scoreRow } from './score-line.ts';
import { playPoint } from './sounds.ts';
import { t } from './strings.ts';
import './duel.css';

export interface DuelOptions<State, Look extends SideLook> {
  sides: readonly Look[];
  duellist(state: State, side: Look['key']): DuellistState;
  winningScore: number;
  howToPlay: string;
  /** The tick on the screen, so that "go" and the first movement come together. */
  drawnTick(): number;
}

const COUNTDOWN_POLL_MS = 50;
/** The last point is seen before the result covers it. */
const RESULT_DELAY_MS = 1000;

/** All that both duels show round their field: score, countdown, pause, waiting and result. */
export function showDuelScreens<State extends DuelState, Look extends SideLook>(
  { session, root, signal, inviteUrl }: Omit<GameContext, 'session'> & { session: Session<State> },
  options: DuelOptions<State, Look>,
): void {
  const scores = h('div', { class: 'hud-box duel-score', role: 'status', 'aria-label': t.score });
  const pause = h('p', { class: 'notice', role: 'status', hidden: true });
  const count = countdown(options.winningScore);
  count.element.append(pause);
  root.append(scores, count.element);

  const sendReady = () => session.send('ready');
  const { howToPlay } = options;
  const showPanel = panelSwitcher({ parent: root, signal, inviteUrl, howToPlay, sendReady });
  let shown: Duel | undefined;

  function show(state: State): void {
    const sides = options.sides.map((look) => ({ look, wire: options.duellist(state, look.key) }));
    const duel = readDuel(state, sides, session.sessionId);
    const absent = duel.contenders.find((each) => each.isAway);
    pause.hidden = !state.paused || !absent;
    if (absent) setText(pause, t.paused(absent.name, RECONNECT_SECONDS));
    // Most patches only move the pieces, and a screen reader would hear each rebuilt score.
    if (JSON.stringify(duel) === JSON.stringify(shown)) return;
    const before = shown?.contenders;
    const scorer = duel.contenders.find((each, at) => each.score > (before?.[at]?.score ?? NaN));
    if (scorer) playPoint(scorer.isOwn || !duel.own);
    fill(scores, ...duel.contenders.map(scoreRow));
    showPanel(duel, scorer ? RESULT_DELAY_MS : 0);
    shown = duel;
  }

  show(session.state);
  onAbort(signal, session.onState(show));
  every(COUNTDOWN_POLL_MS, signal, () => {
    const ticksLeft = session.state.startsAt - options.drawnTick();
    count.show(session.state, (ticksLeft * session.clock.tickMs) / 1000);
  });
}

/** Opens the panel that goes with each phase, and closes the one before. */
function panelSwitcher(setting: PanelSetting): (duel: Duel, delayMs: number) => void {
  let life: AbortController | undefined;
  let refresh: RefreshPanel | undefined;
  let latest: Duel | undefined;
  return (duel, delayMs) => {
    const isNew = duel.phase !== latest?.phase || duel.isForfeited !== latest.isForfeited;
    latest = duel;
    if (!isNew) return refresh?.(duel);
    life?.abort();
    refresh = undefined;
    if (duel.phase !== 'waiting' && duel.phase !== 'over') return;
    const { signal } = (life = within(setting.signal));
    const open = () => {
      refresh = (duel.phase === 'waiting' ? openWaiting : openResult)({ ...setting, signal }, duel);
      refresh(latest ?? duel);
    };
    if (delayMs > 0) after(delayMs, signal, open);
    else open();
  };
}
