import { itemAt } from '../../engine/item-at.ts';
import { type Choices, oneOf } from '../../engine/options.ts';
import type { PartyView } from '../../schema/queue.ts';
import { language } from '../i18n/language.ts';
import { type Entries, findEntry } from '../shell/entries.ts';
import { nameField } from '../shell/name-field.ts';
import { showPage, TO_LOBBY } from '../shell/page.ts';
import { navigate } from '../shell/router.ts';
import { SERVER, withBase } from '../ui/address.ts';
import { choiceRows, markChosen } from '../ui/choices.ts';
import { fill, h, setText } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { inviteLink } from '../ui/invite.ts';
import { actionButton } from '../ui/panel.ts';
import { showWaiting } from './current.ts';
import { searchBox, showEnd } from './search-box.ts';
import { t } from './strings.ts';
import type { Waiting } from './waiting.ts';

/** What a link from outside opens on: a name, and one button. */
export function showPartyDoor(code: string | undefined, signal: AbortSignal, enter: () => void) {
  const card = form(
    'card narrow name-form',
    enter,
    h('h1', {}, t.party),
    h('p', {}, t.partyAbout),
    code && h('strong', { class: 'room-code' }, code),
    nameField(),
    h('button', { class: 'button primary' }, code ? t.joinParty : t.startParty),
  );
  showPage(t.party, signal, card);
}

function showGone(signal: AbortSignal): void {
  const actions = [{ label: t.startParty, run: '/party', primary: true }, TO_LOBBY];
  const buttons = h('div', { class: 'actions' }, ...actions.map(actionButton));
  const parts = [h('h1', {}, t.party), h('p', {}, t.partyGone), buttons];
  showPage(t.party, signal, h('section', { class: 'card narrow', role: 'alert' }, ...parts));
}

function memberRows(waiting: Waiting, { members, leader }: PartyView): HTMLElement[] {
  const tag = (text: string) => h('span', { class: 'tag' }, text);
  return members.map(({ sessionId, name, away }) =>
    h(
      'li',
      {},
      h('bdi', {}, name),
      waiting.isOwn(sessionId) && tag(t.you),
      sessionId === leader && tag(t.leader),
      away && tag(t.away),
    ),
  );
}

/** Everyone sees the game and the kind of match, and the leader can change them. */
function termsRows(entries: Entries, waiting: Waiting) {
  const names = entries.map(({ game }) => game.name);
  const choices: Choices = {
    game: oneOf(itemAt(names, 0), ...names.slice(1)),
    rated: oneOf(true, false),
  };
  const canBeRated = (game: string) => findEntry(entries, game)?.game.rated ?? false;
  const rowOf = (name: 'game' | 'rated') =>
    choiceRows({
      choices: { [name]: choices[name] } as Choices,
      chosen: {},
      labelOf: (word) =>
        findEntry(entries, word)?.title[language] ?? t.labels[word as keyof typeof t.labels],
      onChoose(_name, value) {
        const { game = '', rated = false } = waiting.view ?? {};
        if (name === 'rated') return waiting.choose({ game, rated: value === true });
        const wantsRated = rated || !canBeRated(game);
        waiting.choose({ game: String(value), rated: wantsRated && canBeRated(String(value)) });
      },
    })[0];
  const [games, kinds] = [rowOf('game'), rowOf('rated')];
  const element = h('fieldset', { class: 'stack party-terms' }, games, kinds);
  return {
    element,
    show({ game, rated }: PartyView) {
      element.disabled = !waiting.leads;
      markChosen(games, game);
      markChosen(kinds, rated);
      if (kinds) kinds.hidden = !canBeRated(game);
    },
  };
}

function noteOf(entries: Entries, waiting: Waiting, { game, rated, members, status }: PartyView) {
  const seats = findEntry(entries, game)?.game.seats.max ?? Infinity;
  if (members.length > seats) return t.tooBig(seats);
  if (members.length === seats && rated) return t.amongYourselves;
  return waiting.leads || status !== 'idle' ? '' : t.leaderStarts;
}

export function showParty(entries: Entries, waiting: Waiting, signal: AbortSignal): void {
  const members = h('ul', { class: 'party-members', 'aria-label': t.members });
  const invitation = h('div');
  const terms = termsRows(entries, waiting);
  const note = h('p', { class: 'field-note', role: 'status' });
  const box = searchBox(waiting, (game) => findEntry(entries, game)?.game.seats.bots === true);
  const toggle = actionButton({ label: t.start, run: () => waiting.toggleSearch(), primary: true });
  function leave() {
    navigate('/');
    waiting.end();
  }
  const actions = [toggle, actionButton({ label: t.leave, run: leave })];
  showPage(
    t.party,
    signal,
    h(
      'section',
      { class: 'card medium party' },
      h('h1', {}, t.party),
      members,
      invitation,
      terms.element,
      note,
      box.element,
      h('div', { class: 'actions' }, ...actions),
    ),
  );

  showWaiting(signal, () => {
    const { view, hasEnded, problem, path } = waiting;
    if (hasEnded && problem === 'unknown_room') return showGone(signal);
    if (hasEnded && problem) return showEnd(problem, waiting, signal);
    box.refresh();
    terms.element.hidden = !view;
    toggle.hidden = !waiting.leads || view?.status === 'matched';
    if (!view) return;
    if (!invitation.firstChild) {
      history.replaceState(null, '', withBase(path));
      invitation.append(inviteLink(SERVER + path));
    }
    fill(members, ...memberRows(waiting, view));
    terms.show(view);
    invitation.hidden = view.status !== 'idle';
    setText(note, noteOf(entries, waiting, view));
    setText(toggle, view.status === 'idle' ? t.start : t.stop);
  });
}
