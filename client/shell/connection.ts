import { formatNumber } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import type { Session } from '../net/session.ts';
import { h, setText } from '../ui/dom.ts';
import { every, onAbort, childLifetime } from '../ui/lifetime.ts';
import { flashNotice, showNotice } from '../ui/notice.ts';

const t = strings({
  en: {
    details: 'Connection details',
    roundTrip: 'Round trip',
    received: 'Received',
    correction: 'Correction',
    tick: 'Tick',
    silent: 'Waiting for the connection…',
    reconnecting: (seconds: number) => `Connection lost. Reconnecting… (${seconds} s)`,
    held: 'The server is restarting. Your game is held, and will go on from here.',
    draining: (seconds: number) => `The server will restart within ${seconds} seconds.`,
  },
  ja: {
    details: '接続の詳細',
    roundTrip: '往復遅延',
    received: '受信量',
    correction: '補正量',
    tick: 'ティック',
    silent: '通信が途切れています…',
    reconnecting: (seconds) => `接続が切れました。再接続しています…（残り${seconds}秒）`,
    held: 'サーバーを再起動しています。ゲームは止めてあり、ここから再開します。',
    draining: (seconds) => `${seconds}秒以内にサーバーが再起動します。`,
  },
});

const REFRESH_MS = 250;
/** Most moves are over before anyone could read of them. */
const UNMENTIONED_HOLD_MS = 700;
/** One bar is lit for each of these that the round trip stays under. */
const BAR_LIMITS_MS = [Infinity, 250, 120];

const roundTrip = ({ stats }: Session) => `${Math.round(stats.roundTripMs)} ms`;

function keepFresh(signal: AbortSignal, refresh: () => void) {
  refresh();
  every(REFRESH_MS, signal, refresh);
}

/** Signal bars and the round trip, on a button. */
export function linkIndicator(
  session: Session,
  signal: AbortSignal,
  onclick: () => void,
): HTMLElement {
  const reading = h('span');
  const button = h(
    'button',
    { class: 'icon-button link', title: t.details, onclick },
    h('span', { class: 'visually-hidden' }, t.details),
    h('span', { class: 'bars' }, ...BAR_LIMITS_MS.map(() => h('i'))),
    reading,
  );
  keepFresh(signal, () => {
    const isUp = session.status.kind === 'connected' && !session.stats.isSilent;
    const bars = BAR_LIMITS_MS.filter((limit) => isUp && session.stats.roundTripMs < limit);
    button.dataset.bars = String(bars.length);
    setText(reading, isUp ? roundTrip(session) : '×');
  });
  return button;
}

/** The netcode's figures, hidden at first. F3 shows and hides them. */
export function debugOverlay(session: Session, signal: AbortSignal): HTMLElement {
  const overlay = h('dl', { class: 'debug hud-box', hidden: true });
  const figures = {
    [t.roundTrip]: () => roundTrip(session),
    [t.received]: () => `${formatNumber(Math.round(session.stats.bytesPerSecond))} B/s`,
    [t.correction]: () => formatNumber(session.stats.correction),
    [t.tick]: () => formatNumber(session.state.tick),
  };
  for (const [label, read] of Object.entries(figures)) {
    const value = h('dd');
    overlay.append(h('dt', {}, label), value);
    keepFresh(signal, () => setText(value, read()));
  }
  function toggle(event: KeyboardEvent) {
    if (event.code !== 'F3') return;
    event.preventDefault();
    overlay.hidden = !overlay.hidden;
  }
  addEventListener('keydown', toggle, { signal });
  return overlay;
}

function troubleOf({ status, stats }: Session, downForMs: number) {
  if (status.kind !== 'reconnecting') return stats.isSilent ? t.silent : '';
  if (!status.isHeld) return t.reconnecting(status.secondsLeft);
  return downForMs < UNMENTIONED_HOLD_MS ? '' : t.held;
}

/** Shows a notice while the link is silent or down, and one when the server is about to stop. */
export function announceLinkTrouble(session: Session, signal: AbortSignal): void {
  let shown: { text: string; life: AbortController } | undefined;
  let upAtMs = performance.now();
  function refresh() {
    if (session.status.kind === 'connected') upAtMs = performance.now();
    const text = troubleOf(session, performance.now() - upAtMs);
    if (text === shown?.text) return;
    shown?.life.abort();
    shown = { text, life: childLifetime(signal) };
    if (text) showNotice(text, shown.life.signal);
  }
  keepFresh(signal, refresh);
  onAbort(signal, session.onStatus(refresh));
  onAbort(
    signal,
    session.onMessage('draining', ({ seconds }) => flashNotice(t.draining(seconds), signal)),
  );
}
