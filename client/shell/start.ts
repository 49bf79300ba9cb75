import { recognisePlayer } from '../account/account.ts';
import { unlockAudioOnGesture } from '../audio/output.ts';
import { language } from '../i18n/language.ts';
import { operateMenus } from '../input/menus.ts';
import { currentPath } from '../ui/address.ts';
import { showBoard } from './boards-page.ts';
import type { Entries } from './entries.ts';
import { keptSearch } from './found-match.ts';
import { showLobby } from './lobby.ts';
import { showProblem } from './message-page.ts';
import { showUnknownPage } from './page.ts';
import { showReplay } from './replay-page.ts';
import { showRoom } from './room-page.ts';
import { type Arrival, startRouter } from './router.ts';
import { parseRoute, type PlayerRoute, type QueueRoute } from './routes.ts';

/** Loaded on demand: the lobby needs none of them. */
async function showPlayerPage(entries: Entries, route: PlayerRoute, signal: AbortSignal) {
  const pages = await import('../players/index.ts').catch(() => undefined);
  if (signal.aborted) return;
  if (pages) pages.showPlayerPage(entries, route, signal);
  else showProblem('not_loaded', signal);
}

const loadQueue = () => import('../queue/index.ts').catch(() => undefined);

async function showQueuePage(
  entries: Entries,
  route: QueueRoute,
  arrival: Arrival,
  signal: AbortSignal,
) {
  const pages = await loadQueue();
  if (signal.aborted) return;
  if (pages) pages.showQueuePage(entries, route, arrival, signal);
  else showProblem('not_loaded', signal);
}

/** Runs the whole arcade in this document, with these games. */
export function startPage(entries: Entries): void {
  // boot.js has found the browser too old, and says so.
  if (document.documentElement.hasAttribute('data-too-old')) return;
  document.documentElement.lang = language;
  unlockAudioOnGesture();
  recognisePlayer();

  const kept = keptSearch.get();
  const resumed = kept
    ? loadQueue().then((queue) => queue?.resumeWaiting(entries, kept))
    : Promise.resolve();

  startRouter((signal, arrival) => {
    operateMenus(signal);
    const route = parseRoute(currentPath());
    switch (route.page) {
      case 'lobby':
        return showLobby(entries, signal);
      case 'board':
        return showBoard(entries, route.board, signal);
      case 'room':
        return showRoom(entries, route, arrival, signal);
      case 'ranked':
      case 'party':
        return void resumed.then(() => showQueuePage(entries, route, arrival, signal));
      case 'replay':
        return void showReplay(entries, route.replayId, signal);
      case 'profile':
      case 'me':
      case 'link':
        return void showPlayerPage(entries, route, signal);
      case 'unknown':
        return showUnknownPage(signal);
    }
  });
}
