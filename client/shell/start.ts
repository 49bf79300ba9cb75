import { unlockAudioOnGesture } from '../audio/output.ts';
import { language } from '../i18n/language.ts';
import { operateMenus } from '../input/menus.ts';
import { currentPath } from '../ui/address.ts';
import { showBoard } from './boards-page.ts';
import type { Entries } from './entries.ts';
import { showLobby } from './lobby.ts';
import { showUnknownPage } from './page.ts';
import { showReplay } from './replay-page.ts';
import { showRoom } from './room-page.ts';
import { startRouter } from './router.ts';
import { parseRoute } from './routes.ts';

/** Runs the whole arcade in this document, with these games. */
export function startPage(entries: Entries): void {
  // boot.js has found the browser too old, and says so.
  if (document.documentElement.hasAttribute('data-too-old')) return;
  document.documentElement.lang = language;
  unlockAudioOnGesture();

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
      case 'replay':
        return void showReplay(entries, route.replayId, signal);
      case 'unknown':
        return showUnknownPage(signal);
    }
  });
}
