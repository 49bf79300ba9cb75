// This tab's one ticket or party, and what it does on whichever screen the player is.
import { ARRIVAL_SECONDS, type SeatReservation } from '../../schema/queue.ts';
import type { GameEntry } from '../games/game-client.ts';
import { language } from '../i18n/language.ts';
import { showAnnouncement } from '../shell/announcement.ts';
import { type Entries, findEntry } from '../shell/entries.ts';
import { enterFoundMatch, isInFoundMatch, keptSearch, pathOfSeat } from '../shell/found-match.ts';
import { problemInOneLine } from '../shell/problem-texts/index.ts';
import { navigate } from '../shell/router.ts';
import { currentPath } from '../ui/address.ts';
import { h, setText } from '../ui/dom.ts';
import { FOR_EVER, limitedLifetime, onAbort } from '../ui/lifetime.ts';
import { flashNotice, showNotice } from '../ui/notice.ts';
import { callFromAfar, chime } from './call.ts';
import { explainStop, progressLine, t } from './strings.ts';
import { type Goal, Waiting } from './waiting.ts';

let current: Waiting | undefined;
/** How to draw the page that shows it, while that is the screen. */
let drawPage: (() => void) | undefined;
let notice: { line: HTMLElement; life: AbortController } | undefined;
let loaded: GameEntry | undefined;
let call: AbortController | undefined;

export const currentWaiting = (): Waiting | undefined => (current?.hasEnded ? undefined : current);

/** In place of any other. */
export function startWaiting(entries: Entries, goal: Goal): Waiting {
  currentWaiting()?.end();
  const waiting: Waiting = new Waiting(goal, {
    onChange: () => waiting === current && showChange(entries, waiting),
    onSeat: (seat) => offerSeat(entries, waiting, seat),
    onCalledOff(seat) {
      call?.abort();
      if (!waiting.stop) flashNotice(t.calledOff, FOR_EVER);
      // A ticket that was missed starts again only when its player says so.
      const way = waiting.isParty || !waiting.stop ? waiting.path : '/ranked';
      if (currentPath() === pathOfSeat(seat)) navigate(way);
    },
    onStop(reason) {
      if (!drawPage && explainStop(reason)) flashNotice(explainStop(reason), FOR_EVER);
    },
    // A room tells its own players.
    onAnnouncement: (text) => document.querySelector('.stage') ?? showAnnouncement(text, FOR_EVER),
  });
  return (current = waiting);
}

/** Calls `draw` now and on each change, until the signal aborts. A notice stands in after that. */
export function showWaiting(signal: AbortSignal, draw: () => void): void {
  drawPage = draw;
  draw();
  updateNotice();
  onAbort(signal, () => {
    drawPage = undefined;
    updateNotice();
  });
}

function showChange(entries: Entries, waiting: Waiting): void {
  const { view, hasEnded, problem } = waiting;
  const isKept = !hasEnded && (waiting.isParty || view?.status === 'searching');
  keptSearch.set(isKept ? waiting.path : undefined);
  // So that the game is there when its match is.
  const entry = findEntry(entries, view?.game ?? '');
  if (entry && entry !== loaded) (loaded = entry).load().catch(() => (loaded = undefined));
  if (hasEnded && problem && !drawPage && !waiting.stop) {
    flashNotice(problem === 'unknown_room' ? t.partyGone : problemInOneLine(problem), FOR_EVER);
  }
  drawPage?.();
  updateNotice();
}

function updateNotice(): void {
  const waiting = current;
  if (drawPage || !waiting?.isSearching) {
    notice?.life.abort();
    notice = undefined;
    return;
  }
  if (!notice) {
    notice = { line: h('span', { 'aria-live': 'off' }), life: new AbortController() };
    const action = waiting.isParty
      ? { label: t.party, run: waiting.path }
      : { label: t.cancel, run: () => waiting.end() };
    showNotice(notice.line, notice.life.signal, action);
  }
  setText(notice.line, progressLine(waiting.progress));
}

/** Someone who is not looking, or is still in their last match, takes the seat when they can. */
function offerSeat(entries: Entries, waiting: Waiting, seat: SeatReservation): void {
  // It is sent again after a reload, when it may be in use.
  if (currentPath() === pathOfSeat(seat)) return;
  call?.abort();
  const offer = (call = limitedLifetime(ARRIVAL_SECONDS * 1000, FOR_EVER));
  function enter() {
    offer.abort();
    enterFoundMatch(seat, waiting.path);
  }
  void chime();
  if (isInFoundMatch()) return void showNotice(t.found, offer.signal, { label: t.go, run: enter });
  if (!document.hidden) return enter();
  callFromAfar(findEntry(entries, seat.room.name)?.title[language] ?? '', offer.signal);
  document.addEventListener('visibilitychange', () => document.hidden || enter(), {
    signal: offer.signal,
  });
}
