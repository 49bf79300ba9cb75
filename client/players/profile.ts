import { optionsOfBoardVariant } from '../../engine/options.ts';
import type { PersonalBest, PlayedMatch, Profile } from '../../schema/players.ts';
import { ownPlayerId } from '../account/account.ts';
import { reportButton } from '../account/report.ts';
import type { GameEntry } from '../games/game-client.ts';
import { formatNumber } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import { type Entries, findEntry } from '../shell/entries.ts';
import { OWN_PLAYER_TITLE, setTitle, showPage, TO_LOBBY } from '../shell/page.ts';
import { failedWith, fetchJson } from '../ui/api.ts';
import { replayLink, table, taggedName, timeCell } from '../ui/board.ts';
import { type Child, h } from '../ui/dom.ts';
import { iconLink } from '../ui/icons.ts';
import { actionButton } from '../ui/panel.ts';
import { card, fillWhenLoaded } from './loading.ts';
import { formatRating } from '../ui/rating.ts';
import { t } from './strings.ts';

export const fetchProfile = (playerId: string, signal: AbortSignal) =>
  fetchJson<Profile>(`/api/players/${encodeURIComponent(playerId)}`, signal);

const optionsOf = ({ game }: GameEntry, variant: string) =>
  optionsOfBoardVariant(game.options, variant);

function gameCell(entry: GameEntry, variant = '', board?: string) {
  const { title, labelOf = String } = entry;
  const chosen = Object.values(optionsOf(entry, variant)).map((value) => labelOf(String(value)));
  const details = [...(board ? [board] : []), ...chosen].join(' · ');
  return h('th', { scope: 'row' }, title[language], details && h('p', { class: 'hint' }, details));
}

function bestRow(best: PersonalBest, entry: GameEntry, holder: string) {
  const board = entry.boards?.find(({ name }) => name === best.board);
  if (!board) return [];
  const extra = board.extraLink?.(best.replayId, holder, optionsOf(entry, best.variant));
  return h(
    'tr',
    {},
    gameCell(entry, best.variant, board.scoreLabel),
    h(
      'td',
      { class: 'score' },
      board.format(best.score),
      h('p', { class: 'hint' }, t.rank(formatNumber(best.rank))),
    ),
    timeCell(best.at),
    h('td', { class: 'links' }, replayLink(best.replayId, holder), extra && iconLink(extra)),
  );
}

/** The place among others, or else the first score that has a board. */
function resultOf({ players, place, scores }: PlayedMatch, { boards = [] }: GameEntry): string {
  const [score = '–'] = boards.flatMap(({ name, format }) =>
    scores[name] === undefined ? [] : format(scores[name]),
  );
  return players > 1 ? t.place(place, players) : score;
}

function matchRow(match: PlayedMatch, entry: GameEntry, holder: string) {
  return h(
    'tr',
    {},
    gameCell(entry, match.variant),
    h('td', { class: 'score' }, resultOf(match, entry)),
    timeCell(match.at),
    h('td', { class: 'links' }, match.replayId && replayLink(match.replayId, holder)),
  );
}

function ratingRows({ ratings }: Profile, entries: Entries) {
  return entries.flatMap((entry) => {
    const own = ratings[entry.game.name];
    if (!own) return [];
    const figures = [formatRating(own), formatNumber(own.matches)];
    return h(
      'tr',
      {},
      gameCell(entry),
      ...figures.map((text) => h('td', { class: 'score' }, text)),
    );
  });
}

function section(
  title: string,
  columns: Record<string, string>,
  rows: HTMLElement[],
  none: string,
) {
  const content = rows.length > 0 ? table(title, columns, rows) : h('p', { class: 'empty' }, none);
  return [h('h2', {}, title), h('div', { class: 'board' }, content)];
}

/** Ratings, bests and recent matches, of the games that this page has. */
export function recordsOf(profile: Profile, entries: Entries): Child[] {
  function rows<Item extends { game: string }>(
    items: Item[],
    row: (item: Item, entry: GameEntry, holder: string) => HTMLElement | never[],
  ) {
    return items.flatMap((item) => {
      const entry = findEntry(entries, item.game);
      return entry ? row(item, entry, profile.name) : [];
    });
  }
  const columns = { name: t.game, score: t.result, date: t.date, links: t.replay };
  const ratingColumns = { name: t.game, score: t.rating, links: t.matches };
  return [
    ...section(t.ratings, ratingColumns, ratingRows(profile, entries), t.noRatings),
    ...section(t.bests, columns, rows(profile.bests, bestRow), t.noBests),
    ...section(t.recent, columns, rows(profile.recent, matchRow), t.noMatches),
  ];
}

export function showProfile(entries: Entries, playerId: string, signal: AbortSignal): void {
  fillWhenLoaded(showPage(t.profile, signal), signal, async () => {
    const profile = await fetchProfile(playerId, signal).catch((error: unknown) => {
      if (!failedWith(error, 404)) throw error;
    });
    if (!profile) {
      return [card(h('h1', {}, t.noPlayer), h('p', {}, t.noPlayerText), actionButton(TO_LOBBY))];
    }
    const { id, name } = profile;
    const isOwn = id === (await ownPlayerId());
    if (!signal.aborted) setTitle(name);
    const heading = h(
      'div',
      { class: 'player-heading' },
      h('h1', {}, ...taggedName(id, name)),
      isOwn
        ? actionButton({ label: OWN_PLAYER_TITLE, run: '/me' })
        : reportButton({ name, playerId: id }, signal),
    );
    return [card(heading, ...recordsOf(profile, entries))];
  });
}
