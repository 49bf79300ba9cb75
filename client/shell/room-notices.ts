import type { MatchOver } from '../../schema/messages.ts';
import type { GameEntry } from '../games/game-client.ts';
import { strings } from '../i18n/language.ts';
import type { Session } from '../net/session.ts';
import { childLifetime, onAbort } from '../ui/lifetime.ts';
import { flashNotice, showNotice } from '../ui/notice.ts';
import { panelEvents, topPanel } from '../ui/panel.ts';
import { ratingChange } from '../ui/rating.ts';
import { standingLines } from '../ui/standing.ts';
import { showAnnouncement } from './announcement.ts';
import { problemInOneLine } from './problem-texts/index.ts';
import { announceResult } from './result.ts';
import type { VisitPage } from './visit/ports.ts';

const t = strings({
  en: {
    queueing: 'You will get a seat as soon as one is free.',
    nothingToWatch: 'There is no public game to watch right now.',
    redirected: 'That room was full, so you are in a public room instead.',
    watchOldRoom: 'Watch that room',
    noSeat: 'Others took every seat in that room, so you are in a public room instead.',
    reopened: 'The server restarted. You are back in your private room.',
    inNewPublic: 'The server restarted, so you are in a new public room.',
    inNewPrivate: 'The server restarted, so you are in a new private room. Send its link again.',
    anonymous: 'The server cannot sign you in just now, so this game will not be on the boards.',
    created: (code: string) => `Private room. Its code is ${code}`,
  },
  ja: {
    queueing: '席が空きしだい、自動で参加します。',
    nothingToWatch: 'いま観戦できるゲームはありません。',
    redirected: 'ルームが満員だったため、公開ルームに参加しました。',
    watchOldRoom: '元のルームを観戦',
    noSeat: '席がすべて埋まったため、公開ルームに参加しました。',
    reopened: 'サーバーが再起動しました。元のプライベートルームに戻りました。',
    inNewPublic: 'サーバーが再起動したため、新しい公開ルームに移動しました。',
    inNewPrivate:
      'サーバーが再起動したため、新しいルームを作りました。リンクを送り直してください。',
    anonymous: 'いまはログインできないため、このゲームはランキングに載りません。',
    created: (code) => `プライベートルームのコード：${code}`,
  },
});

/** A game that waits for others opens a panel, which shows the code itself. */
function announceCode(roomId: string, signal: AbortSignal) {
  if (topPanel()) return;
  const shown = childLifetime(signal);
  flashNotice(t.created(roomId), shown.signal);
  panelEvents.addEventListener('change', () => shown.abort(), { signal: shown.signal });
}

export const announceAnonymity = (signal: AbortSignal) => flashNotice(t.anonymous, signal);

/** On the panel that shows the result, for as long as that is open. */
function showStandings({ boards = [] }: GameEntry, result: MatchOver, signal: AbortSignal) {
  const shown = childLifetime(signal);
  const rating = ratingChange(result);
  if (rating) showNotice(rating, shown.signal);
  for (const { name, scoreLabel } of boards) {
    const standing = result.boards?.[name];
    const lines = standing ? standingLines(standing) : [];
    if (lines.length > 0) showNotice(`${scoreLabel}: ${lines.join(' ')}`, shown.signal);
  }
  return shown;
}

/** What a room says to its player in any game. */
export function passOnRoomNews(entry: GameEntry, session: Session, signal: AbortSignal): void {
  let standings: AbortController | undefined;
  function onResult(result: MatchOver) {
    standings?.abort();
    standings = showStandings(entry, result, signal);
  }
  // A moment later, since one panel may be making way for the next.
  const onPanels = () => queueMicrotask(() => topPanel() ?? standings?.abort());
  panelEvents.addEventListener('change', onPanels, { signal });
  onAbort(
    signal,
    session.onMessage('match_over', onResult),
    session.onMessage('match_saved', (result) => topPanel() && onResult(result)),
    session.onMessage('announcement', ({ text }) => showAnnouncement(text, signal)),
  );
}

export const notify: VisitPage['notify'] = (notice, entry, signal) => {
  switch (notice.kind) {
    case 'created':
      return announceCode(notice.roomId, signal);
    case 'redirected':
      return flashNotice(t.redirected, signal, { label: t.watchOldRoom, run: notice.watchOldRoom });
    case 'restarted':
      return flashNotice(notice.isPrivate ? t.inNewPrivate : t.inNewPublic, signal);
    case 'stayed':
      return flashNotice(problemInOneLine(notice.problem), signal);
    case 'result':
      return announceResult(entry, notice.watchResult, signal);
    default:
      return flashNotice(t[notice.kind], signal);
  }
};
