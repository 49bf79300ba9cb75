import { unlockAudioOnGesture } from './audio/output.ts';
import { language } from './i18n/language.ts';
import { operateMenus } from './input/menus.ts';
import { showBoard } from './shell/boards-page.ts';
import { showLobby } from './shell/lobby.ts';
import { showUnknownPage } from './shell/page.ts';
import { showReplay } from './shell/replay-page.ts';
import { startRouter } from './shell/router.ts';
import { parseRoute } from './shell/routes.ts';
import { visitRoom } from './shell/visit.ts';

document.documentElement.lang = language;
unlockAudioOnGesture();

startRouter((signal, arrival) => {
  operateMenus(signal);
  const route = parseRoute(location.pathname);
  switch (route.page) {
    case 'lobby':
      return showLobby(signal);
    case 'board':
      return showBoard(route.board, signal);
    case 'room':
      return visitRoom(route, arrival, signal);
    case 'replay':
      return void showReplay(route.replayId, signal);
    case 'unknown':
      return showUnknownPage(signal);
  }
});
