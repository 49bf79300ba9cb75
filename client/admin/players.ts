import type { Dossier, FoundPlayer } from '../../schema/admin.ts';
import type { PersonalBest, PlayedMatch } from '../../schema/players.ts';
import { fetchJson } from '../ui/api.ts';
import { textField } from '../ui/ask.ts';
import { taggedName } from '../ui/board.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { banButton, kickButton, removeButton, renameButton, wipeButton } from './actions.ts';
import { auditItem, banItem } from './lists.ts';
import { explain, live } from './live.ts';
import { card, hint, item, list, playerLink, replayButton, when } from './parts.ts';

const factsOf = ({ createdAt, address, userId }: FoundPlayer) =>
  hint(`Since ${when(createdAt)}`, address && `last at ${address}`, userId && `your id ${userId}`);

function searchCard(signal: AbortSignal) {
  const { input, element } = textField('Name, #tag, id or your own id for them', {
    name: 'search',
  });
  const results = h('div', { 'aria-live': 'polite' });
  const foundItem = (player: FoundPlayer) =>
    item([playerLink(player.id, player.name), factsOf(player)]);
  function search() {
    fetchJson<FoundPlayer[]>(`/api/players?search=${encodeURIComponent(input.value)}`, signal).then(
      (found) => fill(results, list(found.map(foundItem), 'No player matches.')),
      (error: unknown) => fill(results, h('p', { class: 'problem' }, explain(error))),
    );
  }
  const submit = h('button', { class: 'button primary' }, 'Search');
  return card('Find a player', form('field-row', search, element, submit), results);
}

function dossierCards(dossier: Dossier): Child[] {
  const { id: playerId, name, isNameLocked, devices, bans, bests, matches, actions } = dossier;
  const bestItem = ({ game, board, variant, score, rank, at, replayId }: PersonalBest) =>
    item(
      [`${game}, ${board}: ${score}`, hint(`No. ${rank}`, variant, when(at))],
      replayButton(replayId),
      removeButton(replayId, playerId),
    );
  const matchItem = ({
    matchId,
    game,
    variant,
    place,
    players,
    scores,
    at,
    replayId,
  }: PlayedMatch) =>
    item(
      [
        players > 1 ? `${game}: place ${place} of ${players}` : game,
        hint(...Object.entries(scores).map((score) => score.join(' ')), variant, when(at)),
      ],
      replayId && replayButton(replayId),
      removeButton(matchId, playerId),
    );
  return [
    h(
      'section',
      { class: 'card' },
      h('h2', {}, ...taggedName(playerId, name)),
      factsOf(dossier),
      hint(
        `Id ${playerId}`,
        isNameLocked && 'name locked',
        ...devices.map(({ label }) => label || 'a program'),
      ),
      h(
        'div',
        { class: 'actions' },
        kickButton({ playerId, name }),
        renameButton(playerId, name),
        banButton({ playerId, name }),
        wipeButton(playerId, name),
      ),
    ),
    bans.length > 0 && card('Banned', list(bans.map(banItem), '')),
    card('Personal bests', list(bests.map(bestItem), 'None.')),
    card('Latest matches', list(matches.map(matchItem), 'None.')),
    card('What operators have done', list(actions.map(auditItem), 'Nothing.')),
  ];
}

export function playersTab(signal: AbortSignal, playerId?: string): Child[] {
  return [
    playerId
      ? live(`players/${encodeURIComponent(playerId)}`, signal, dossierCards)
      : searchCard(signal),
  ];
}
