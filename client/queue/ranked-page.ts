import { RATING_BOARD } from '../../engine/facts.ts';
import type { Profile } from '../../schema/players.ts';
import { ownPlayerId } from '../account/account.ts';
import type { GameEntry } from '../games/game-client.ts';
import { language } from '../i18n/language.ts';
import type { Entries } from '../shell/entries.ts';
import { nameField } from '../shell/name-field.ts';
import { showPage, TO_LOBBY } from '../shell/page.ts';
import { navigate } from '../shell/router.ts';
import { link } from '../ui/address.ts';
import { fetchJson } from '../ui/api.ts';
import { h, setText } from '../ui/dom.ts';
import { actionButton } from '../ui/panel.ts';
import { formatRating, RATING_LABEL } from '../ui/rating.ts';
import { currentWaiting, showWaiting, startWaiting } from './current.ts';
import { searchBox, showEnd } from './search-box.ts';
import { t } from './strings.ts';

/** Empty for a visitor, and undefined if the server cannot say. */
async function ownRatings(signal: AbortSignal): Promise<Profile['ratings'] | undefined> {
  const id = await ownPlayerId();
  if (!id) return {};
  return (await fetchJson<Profile>(`/api/players/${id}`, signal).catch(() => undefined))?.ratings;
}

function ratingLine({ game }: GameEntry, ratings: ReturnType<typeof ownRatings>): HTMLElement {
  const line = h('p', { class: 'hint own-rating' });
  void ratings.then((all) => {
    const own = all?.[game.name];
    if (all) setText(line, own ? `${RATING_LABEL} ${formatRating(own)}` : t.unrated);
  });
  return line;
}

/** The rated games, each with the player's rating. */
export function showRankedGames(entries: Entries, signal: AbortSignal): void {
  const ratings = ownRatings(signal);
  const rows = entries
    .filter(({ game }) => game.rated)
    .map((entry) => {
      const [{ name }, title] = [entry.game, entry.title[language]];
      const button = (label: string, path: string, look = '') =>
        link(path, { class: `button ${look}`, 'aria-label': `${label}: ${title}` }, label);
      return h(
        'li',
        {},
        h('div', {}, h('h2', {}, title), ratingLine(entry, ratings)),
        button(t.find, `/ranked/${name}`, 'primary'),
        button(t.board, `/boards/${name}/${RATING_BOARD}`),
      );
    });
  showPage(
    t.ranked,
    signal,
    h(
      'section',
      { class: 'card medium' },
      h('h1', {}, t.ranked),
      h('p', {}, t.about),
      nameField(),
      h('ul', { class: 'ranked-games' }, ...rows),
    ),
  );
}

/** It starts the search, unless that is under way. */
export function showSearch(entries: Entries, entry: GameEntry, signal: AbortSignal): void {
  const { name, seats } = entry.game;
  const path = `/ranked/${name}`;
  const current = currentWaiting();
  const waiting = current?.path === path ? current : startWaiting(entries, { ticketFor: name });
  const box = searchBox(waiting, () => seats.bots === true);
  function cancel() {
    navigate('/ranked');
    waiting.end();
  }
  const cancelButton = actionButton({ label: t.cancel, run: cancel });
  const again = actionButton({ label: t.again, run: path, primary: true });
  const title = `${t.ranked}: ${entry.title[language]}`;
  showPage(
    title,
    signal,
    h(
      'section',
      { class: 'card narrow' },
      h('h1', {}, entry.title[language]),
      ratingLine(entry, ownRatings(signal)),
      box.element,
      h('div', { class: 'actions' }, cancelButton, again, actionButton(TO_LOBBY)),
    ),
  );
  showWaiting(signal, () => {
    const { hasEnded, problem, stop } = waiting;
    if (hasEnded && problem && !stop) return showEnd(problem, waiting, signal);
    box.refresh();
    cancelButton.hidden = hasEnded;
    again.hidden = !hasEnded;
  });
}
