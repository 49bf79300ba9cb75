import type { GameEntry, MountGame } from '../games/game-client.ts';
import { language, strings } from '../i18n/language.ts';
import { watchControls } from '../input/controls.ts';
import type { Session } from '../net/session.ts';
import { SERVER, withBase } from '../ui/address.ts';
import { h } from '../ui/dom.ts';
import { inviteLink } from '../ui/invite.ts';
import { actionButton, openPanel } from '../ui/panel.ts';
import { announceLinkTrouble, debugOverlay, linkIndicator } from './connection.ts';
import { controlsOf } from './entries.ts';
import { noteRoom } from './found-match.ts';
import { openGameMenu } from './game-menu.ts';
import { roomPath } from './routes.ts';
import { menuButton, muteButton, showStage, toolbar, toolButton } from './stage.ts';

const t = strings({
  en: { invite: 'Invite friends', close: 'Close', watching: 'Watching', join: 'Join in' },
  ja: { invite: '友だちを招待', close: '閉じる', watching: '観戦中', join: '参加する' },
});

interface Stay {
  entry: GameEntry;
  session: Session;
  mount: MountGame;
  /** Asks for a seat in the room that is being watched. */
  joinIn: () => void;
  query: URLSearchParams;
  signal: AbortSignal;
}

/** A game's screen, with the page's controls round it. */
export function showStay({ entry, session, mount, joinIn, query, signal }: Stay): void {
  const room = { game: entry.game.name, roomId: session.roomId };
  const inviteUrl = SERVER + roomPath(room);
  // Someone who waits for the queue plays the bots at once.
  if (query.has('practice')) session.send('ready');
  query.delete('practice');
  const search = String(query) && `?${query}`;
  history.replaceState(null, '', withBase(roomPath(room, session.spectating) + search));

  const stage = showStage(entry.title[language], signal);
  stage.classList.add('playing');

  function openInvite() {
    const panel = openPanel({
      parent: stage,
      signal,
      title: t.invite,
      body: [inviteLink(inviteUrl)],
      actions: [{ label: t.close, run: () => panel.close(), primary: true }],
      modal: true,
      closesForPlay: true,
      dismissible: true,
    });
  }

  if (session.spectating) {
    const join = actionButton({ label: t.join, run: roomPath(room) + search });
    // Following the link would give up this place before a seat is had.
    join.addEventListener('click', (event) => {
      event.preventDefault();
      joinIn();
    });
    stage.append(h('div', { class: 'watching' }, t.watching, join));
  } else {
    watchControls(stage, controlsOf(entry), signal, (input) => session.setInput(input));
  }

  const afterMatch = noteRoom(session, signal);
  const onDrawn = () => session.finishLoading();
  mount({ session, root: stage, signal, inviteUrl, query, afterMatch, onDrawn });

  const isClosedMatch = afterMatch && entry.game.flow.kind === 'rounds';
  const details = debugOverlay(session, signal);
  stage.append(
    details,
    toolbar(
      linkIndicator(session, signal, () => (details.hidden = !details.hidden)),
      ...(isClosedMatch ? [] : [toolButton('invite', t.invite, openInvite)]),
      muteButton(),
      menuButton(() => openGameMenu(entry, session, stage, signal)),
    ),
  );
  announceLinkTrouble(session, signal);
}
