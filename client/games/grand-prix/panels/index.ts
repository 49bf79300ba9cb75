import type { GrandPrixState } from '../../../../schema/grand-prix.ts';
import { withBase } from '../../../ui/address.ts';
import { replayPath } from '../../../ui/board.ts';
import { after, childLifetime, onAbort } from '../../../ui/lifetime.ts';
import { flashNotice, showNotice } from '../../../ui/notice.ts';
import { clearForPlay } from '../../../ui/panel.ts';
import { seatOf } from '../model.ts';
import { t } from '../strings.ts';
import { openGrid } from './grid.ts';
import './panels.css';
import { openPodium } from './podium.ts';
import { isHost, type OpenPanel, type PanelSetting } from './setting.ts';

/** The flag is seen before the podium covers it. */
const PODIUM_DELAY_MS = 1000;

/** Opens the panel that goes with each phase, and closes the one before. */
export function showPanels(setting: PanelSetting): void {
  const { session, signal } = setting;
  let screen: { key: string; phase: string; life: AbortController } | undefined;
  let open: (OpenPanel & { replayLink?: HTMLElement }) | undefined;
  /** Of the last race. It may come before or after the state that ends that race. */
  let replayId: string | null = null;

  function refresh() {
    open?.refresh(session.state);
    if (!open || !replayId) return;
    open.replayLink ??= open.panel.addAction({ label: t.replay, run: replayPath(replayId) });
    // In another tab, since following it here would give up the seat.
    open.replayLink.setAttribute('href', withBase(replayPath(replayId)));
    open.replayLink.setAttribute('target', '_blank');
  }

  function update(state: GrandPrixState) {
    const { phase } = state;
    const hasSeat = state.entrants.has(session.sessionId);
    const key = [phase, isHost(session), !isHost(session) && hasSeat].join();
    if (key === screen?.key) return refresh();
    const followsFlag = screen?.phase === 'playing';
    screen?.life.abort();
    screen = { key, phase, life: childLifetime(signal) };
    const own = { ...setting, signal: screen.life.signal };
    open = undefined;

    function show() {
      open = phase === 'over' ? openPodium(own) : openGrid(own);
      refresh();
    }
    if (phase === 'over' && followsFlag) after(PODIUM_DELAY_MS, own.signal, show);
    else if (phase === 'over' || phase === 'waiting') show();
    else if (phase === 'countdown') {
      replayId = null;
      clearForPlay();
    } else if (hasSeat && seatOf(state, session.sessionId) === undefined) {
      showNotice(t.inNextRace, own.signal);
    }
  }

  function takeReplay(result: { replayId: string | null }) {
    replayId = result.replayId;
    refresh();
  }

  update(session.state);
  onAbort(
    signal,
    session.onState(update),
    session.onMessage('match_over', takeReplay),
    session.onMessage('match_saved', takeReplay),
    session.onMessage('replay_saved', takeReplay),
    session.onMessage('host_refused', () => flashNotice(t.refused, signal)),
  );
}
