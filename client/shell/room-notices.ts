import { strings } from '../i18n/language.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { flashNotice } from '../ui/notice.ts';
import { panelEvents, topPanel } from '../ui/panel.ts';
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
