// A button for each thing that an operator can do. Each asks first, and says what will happen.
import { type Attendee, KICK_SECONDS } from '../../schema/admin.ts';
import { MAX_NOTE_CHARACTERS } from '../../schema/players.ts';
import { type ApiCall, fetchJson } from '../ui/api.ts';
import { ask, textField } from '../ui/ask.ts';
import { choiceRows } from '../ui/choices.ts';
import { type Child, h } from '../ui/dom.ts';
import { FOR_EVER, limitedLifetime } from '../ui/lifetime.ts';
import { showNotice } from '../ui/notice.ts';
import { actionEvents, explain } from './live.ts';
import { button } from './parts.ts';

/** Wiping very many records takes a while. */
const ACTION_TIMEOUT_MS = 60_000;
const DONE_SHOWN_MS = 2500;
const BAN_SECONDS = { '1 hour': 3600, '1 day': 86_400, '1 week': 604_800, 'For good': undefined };
const NO_WAY_BACK = 'It cannot be undone.';

type Call = [method: ApiCall['method'], path: string, body?: object];

/** `call` is made once the operator has confirmed, so that it can read the fields. */
export function confirm(verb: string, body: Child[], call: () => Call): void {
  async function act() {
    const [method, path, body] = call();
    await fetchJson(`/api/${path}`, FOR_EVER, { method, body, timeoutMs: ACTION_TIMEOUT_MS });
    actionEvents.dispatchEvent(new Event('change'));
    showNotice(`${verb}: done.`, limitedLifetime(DONE_SHOWN_MS, FOR_EVER).signal);
  }
  ask({ title: verb, body, yes: verb, no: 'Cancel', act, explain, signal: FOR_EVER });
}

/** A sentence round a player's text. */
export const about = (before: string, text: string, after: string) =>
  h('p', {}, before, h('strong', {}, h('bdi', {}, text)), after);

function checkbox(label: string, checked = false) {
  const input = h('input', { type: 'checkbox', checked });
  return { input, element: h('label', { class: 'checkbox' }, input, label) };
}

const simple = (verb: string, body: () => Child, call: Call) =>
  button(verb, () => confirm(verb, [body()], () => call));

export function kickButton({
  name,
  playerId,
  sessionId,
}: Pick<Attendee, 'name'> & Partial<Attendee>) {
  const who = playerId ? 'they are' : 'anonymous players at their address are';
  const effect = ` leaves the game, and ${who} kept out for ${KICK_SECONDS} seconds.`;
  const whom = playerId ? { playerId } : { sessionId };
  return simple('Kick', () => about('', name, effect), ['POST', 'kicks', whom]);
}

/** Of a player, or else of the address of someone anonymous. */
export function banButton({ name, playerId, address }: Pick<Attendee, 'name'> & Partial<Attendee>) {
  return button('Ban', () => {
    const reason = textField('Reason, which they are shown', { maxlength: MAX_NOTE_CHARACTERS });
    const alsoAddress = checkbox('Their address too: that is everyone on their network');
    const wipe = checkbox(`Wipe their records. ${NO_WAY_BACK}`);
    let term: keyof typeof BAN_SECONDS = '1 day';
    const terms = choiceRows({
      choices: { For: { values: Object.keys(BAN_SECONDS) as [string] } },
      chosen: { For: term },
      onChoose: (_name, value) => (term = value as typeof term),
    });
    const effect = playerId
      ? ' is kept out of every game.'
      : ` is anonymous, so this bans everyone at ${address}.`;
    const choices = playerId ? [alsoAddress.element, wipe.element] : [];
    confirm('Ban', [about('', name, effect), reason.element, ...terms, ...choices], () => {
      const whom = playerId
        ? { playerId, address: alsoAddress.input.checked, wipe: wipe.input.checked }
        : { address };
      return ['POST', 'bans', { ...whom, reason: reason.input.value, seconds: BAN_SECONDS[term] }];
    });
  });
}

export function renameButton(playerId: string, name: string) {
  return button('Rename', () => {
    const newName = textField('New name', { value: 'Player' });
    const lock = checkbox('They cannot change it', true);
    const effect = about('', name, ' gets a new name in games, on boards and in replays.');
    confirm('Rename', [effect, newName.element, lock.element], () => {
      return ['POST', 'renames', { playerId, name: newName.input.value, lock: lock.input.checked }];
    });
  });
}

export function wipeButton(playerId: string, name: string) {
  const effect = ` are removed, and the name leaves other players’ replays. ${NO_WAY_BACK}`;
  return simple('Wipe records', () => about('All results of ', name, effect), [
    'POST',
    'wipes',
    { playerId },
  ]);
}

export function confirmRemoval(matchId: string, playerId?: string | null): void {
  const path = `records/${encodeURIComponent(matchId)}${playerId ? `?playerId=${playerId}` : ''}`;
  const what = playerId ? 'This player’s result in ' : 'Every result in ';
  confirm('Remove', [about(what, matchId, ` leaves the boards. ${NO_WAY_BACK}`)], () => [
    'DELETE',
    path,
  ]);
}

export const removeButton = (matchId: string, playerId?: string | null) =>
  button('Remove', () => confirmRemoval(matchId, playerId));

export function confirmHiding(name: string): void {
  const effect = ` becomes “Player” in anonymous records and in replays, and nobody can take it again. ${NO_WAY_BACK}`;
  confirm('Hide name', [about('', name, effect)], () => ['POST', 'hidden-names', { name }]);
}

export const hideButton = (name: string) => button('Hide name', () => confirmHiding(name));

export const liftButton = (banId: string, whom: string) =>
  simple('Lift', () => about('', whom, ' may play again.'), ['DELETE', `bans/${banId}`]);

export const closeButton = (reportId: string, name: string) =>
  simple('Close', () => about('The report about ', name, ' leaves the queue.'), [
    'DELETE',
    `reports/${reportId}`,
  ]);

export const moveButton = (roomId: string) =>
  simple('Move', () => about('Room ', roomId, ' goes on in another process.'), [
    'POST',
    'moves',
    { roomId },
  ]);

export function emptyButton(processId: string) {
  const effect =
    ' sends its rooms to the others, and takes none until it is refilled or restarted.';
  return simple('Empty', () => about('Process ', processId, effect), [
    'POST',
    'emptied',
    { processId },
  ]);
}

export const refillButton = (processId: string) =>
  simple('Refill', () => about('Process ', processId, ' takes new rooms again.'), [
    'DELETE',
    `emptied/${processId}`,
  ]);
