import type { BanNotice } from '../../schema/players.ts';
import { playerToken } from '../account/account.ts';
import { language, strings } from '../i18n/language.ts';
import type { Action } from '../ui/panel.ts';
import { banBox } from './ban.ts';
import { type Entries, findEntry } from './entries.ts';
import { takeFoundSeat } from './found-match.ts';
import { seatInThisTab } from './kept-seat.ts';
import { showLoading, showProblem } from './message-page.ts';
import { showNamePage } from './name-page.ts';
import { resultBox } from './result.ts';
import { announceAnonymity, notify, passOnRoomNews } from './room-notices.ts';
import type { Arrival } from './router.ts';
import { parseQuery, type RoomRoute } from './routes.ts';
import { ownServer } from './server.ts';
import { showStay } from './stay.ts';
import type { Choices, VisitPage } from './visit/ports.ts';
import { Visit } from './visit/visit.ts';

const t = strings({
  en: { rejoin: 'Back to the room', newGame: 'New game', watch: 'Watch meanwhile' },
  ja: { rejoin: 'ルームに戻る', newGame: '新しく始める', watch: '観戦して待つ' },
});

function actionsFor(choices: Choices): Action[] {
  const offered = Object.entries(choices) as [keyof Choices, () => void][];
  return offered.map(([choice, run], index) => ({ label: t[choice], run, primary: index === 0 }));
}

function visitPage(query: URLSearchParams, takeBan: () => BanNotice | undefined): VisitPage {
  return {
    notify,
    show(screen, entry, signal) {
      switch (screen.kind) {
        case 'loading':
          return showLoading(entry.title[language], signal);
        case 'name':
          return showNamePage(entry, screen.roomId, signal, screen.play);
        case 'problem': {
          const { problem, choices, isRetrying, watchResult } = screen;
          const ban = takeBan();
          if (ban) return showProblem('banned', signal, { detail: banBox(ban) });
          const detail = watchResult && resultBox(entry, watchResult, signal);
          return showProblem(problem, signal, { actions: actionsFor(choices), isRetrying, detail });
        }
        case 'stay':
          try {
            showStay({ ...screen, entry, query, signal });
            return passOnRoomNews(entry, screen.session, signal);
          } catch (error) {
            reportError(error);
            throw error;
          }
      }
    },
  };
}

/** Everything at `/play/…` and `/watch/…`. */
export function showRoom(
  entries: Entries,
  { game, roomId, spectate }: RoomRoute,
  { chosen }: Arrival,
  signal: AbortSignal,
): void {
  // With a code, the server knows the game better than the link does.
  const entry = findEntry(entries, game) ?? (roomId ? entries[0] : undefined);
  if (!entry) return showProblem('unknown_game', signal);
  const query = parseQuery(location.search);
  const isPrivate = query.has('private');
  query.delete('private');
  const bans: BanNotice[] = [];
  const server = ownServer(entries, query, {
    banned: (ban) => bans.push(ban),
    anonymous: () => announceAnonymity(signal),
  });
  const ports = {
    server,
    page: visitPage(query, () => bans.splice(0).at(-1)),
    seat: seatInThisTab,
  };
  // While the game's code is on its way.
  if (chosen) void playerToken({ mayCreate: !spectate });
  const start = { roomId, isPrivate, spectate, chosen, seat: takeFoundSeat(roomId) };
  void new Visit(ports, entries, entry, signal).start(start);
}
