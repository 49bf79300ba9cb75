import { unlockAudioOnGesture } from '../audio/output.ts';
import { language } from '../i18n/language.ts';
import { operateMenus } from '../input/menus.ts';
import { showBoard } from './boards-page.ts';
import { type Entries, findEntry } from './entries.ts';
import { showLobby } from './lobby.ts';
import { showSetback } from './message-page.ts';
import { showUnknownPage } from './page.ts';
import { showReplay } from './replay-page.ts';
import { startRouter } from './router.ts';
import { parseRoute } from './routes.ts';
import { visitRoom } from './visit.ts';

/** Runs the whole arcade in this document, with these games. */
export function startPage(entries: Entries): void {
  document.documentElement.lang = language;
  unlockAudioOnGesture();

  startRouter((signal, arrival) => {
    operateMenus(signal);
    const route = parseRoute(location.pathname);
    switch (route.page) {
      case 'lobby':
        return showLobby(entries, signal);
      case 'board':
        return showBoard(entries, route.board, signal);
      case 'room': {
        const entry = findEntry(entries, route.game);
        if (!entry) return showSetback('noGame', [], signal);
        return visitRoom(entries, entry, route, arrival, signal);
      }
      case 'replay':
        return void showReplay(route.replayId, signal);
      case 'unknown':
        return showUnknownPage(signal);
    }
  });
}
