import type { Me } from '../../schema/players.ts';
import {
  callAsPlayer,
  deletePlayer,
  ownPlayerId,
  playerToken,
  replaceToken,
} from '../account/account.ts';
import { explainFailure } from '../account/failures.ts';
import type { Entries } from '../shell/entries.ts';
import { nameField } from '../shell/name-field.ts';
import { OWN_PLAYER_TITLE, showPage, TO_LOBBY } from '../shell/page.ts';
import { failedWith } from '../ui/api.ts';
import { ask } from '../ui/ask.ts';
import { taggedName } from '../ui/board.ts';
import { type Child, h } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { onAbort } from '../ui/lifetime.ts';
import { flashNotice } from '../ui/notice.ts';
import { actionButton } from '../ui/panel.ts';
import { devicesSection } from './devices.ts';
import { card, fillWhenLoaded } from './loading.ts';
import { fetchProfile, recordsOf } from './profile.ts';
import { t } from './strings.ts';

const SLOW_CALL_MS = 60_000;

async function download(playerId: string, signal: AbortSignal): Promise<void> {
  const dossier = await callAsPlayer('/api/me/export', signal, { timeoutMs: SLOW_CALL_MS });
  const file = new Blob([JSON.stringify(dossier, null, 2)], { type: 'application/json' });
  const href = URL.createObjectURL(file);
  h('a', { href, download: `player-${playerId}.json` }).click();
  onAbort(signal, () => URL.revokeObjectURL(href));
}

function dataSection({ id, name }: Me, signal: AbortSignal, refresh: () => void): Child[] {
  function exportAll() {
    download(id, signal).catch((error: unknown) => flashNotice(explainFailure(error), signal));
  }
  function deleteAll() {
    ask({
      title: t.delete,
      body: [h('p', {}, t.deleteText(name))],
      yes: t.deleteYes,
      no: t.cancel,
      act: () => deletePlayer().then(refresh),
      explain: explainFailure,
      signal,
    });
  }
  const actions = [
    { label: t.export, run: exportAll },
    { label: t.delete, run: deleteAll },
  ];
  return [h('h2', {}, t.data), h('div', { class: 'actions' }, ...actions.map(actionButton))];
}

function nameSection({ isNameFixed, devices }: Me, refresh: () => void): Child {
  if (isNameFixed) return h('p', { class: 'hint' }, t.nameFixed);
  const save = () => void playerToken().then(refresh);
  const button = h('button', { class: 'button' }, t.save);
  return devices.length > 0 && form('field-row name-row', save, nameField(), button);
}

const visitorCard = () =>
  card(
    h('h1', {}, OWN_PLAYER_TITLE),
    h('p', {}, t.visitor),
    h(
      'div',
      { class: 'actions' },
      actionButton({ ...TO_LOBBY, primary: true }),
      actionButton({ label: t.haveCode, run: '/link' }),
    ),
  );

/** Nothing for a visitor, which includes someone whose device has just turned out to be signed out. */
async function fetchMe(signal: AbortSignal): Promise<Me | undefined> {
  const read = async () =>
    (await ownPlayerId()) ? callAsPlayer<Me>('/api/me', signal) : undefined;
  return read().catch((error: unknown) => {
    if (!failedWith(error, 401)) throw error;
    return replaceToken().then(read);
  });
}

export function showOwnPage(entries: Entries, signal: AbortSignal): void {
  const main = showPage(OWN_PLAYER_TITLE, signal);
  const refresh = () => fillWhenLoaded(main, signal, load);
  async function load(): Promise<Child[]> {
    const me = await fetchMe(signal);
    if (!me) return [visitorCard()];
    const heading = h(
      'div',
      { class: 'player-heading' },
      h('h1', {}, ...taggedName(me.id, me.name)),
      actionButton({ label: t.publicPage, run: `/players/${me.id}` }),
    );
    const devices = me.devices.length > 0 ? devicesSection(me.devices, signal, refresh) : [];
    return [
      card(
        heading,
        nameSection(me, refresh),
        ...recordsOf(await fetchProfile(me.id, signal), entries),
      ),
      card(...devices, ...dataSection(me, signal, refresh)),
    ];
  }
  refresh();
}
