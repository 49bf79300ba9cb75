// Makes this device the player of a code, having first said what becomes of the one that it is.
import { type Me, type NamedPlayer, tagOf } from '../../schema/players.ts';
import { cleanRoomCode, isRoomCode, ROOM_CODE_LENGTH } from '../../schema/room-code.ts';
import { callAsPlayer, linkDevice, ownPlayerId } from '../account/account.ts';
import { explainFailure } from '../account/failures.ts';
import { unescapeAddress } from '../shell/invitation.ts';
import { showPage } from '../shell/page.ts';
import { navigate } from '../shell/router.ts';
import { withBase } from '../ui/address.ts';
import { failedWith, fetchJson } from '../ui/api.ts';
import { ask, textField } from '../ui/ask.ts';
import { h, setText } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { t } from './strings.ts';

const named = ({ id, name }: NamedPlayer) => `\u2068${name}\u2069\u00a0${tagOf(id)}`;
const explain = (error: unknown) => (failedWith(error, 401) ? t.wrongCode : explainFailure(error));

/** The code by itself, or the link that has it. */
const codeIn = (typed: string) => cleanRoomCode(unescapeAddress(typed).replace(/.*#/s, ''));

async function currentPlayer(signal: AbortSignal): Promise<Me | undefined> {
  if (!(await ownPlayerId())) return;
  return callAsPlayer<Me>('/api/me', signal).catch((error: unknown) => {
    if (!failedWith(error, 401)) throw error;
    return undefined;
  });
}

function fateOf(current: Me | undefined): string {
  if (!current) return t.nobodyHere;
  return (current.devices.length > 1 ? t.staysElsewhere : t.isLeftBehind)(named(current));
}

export function showLinkPage(signal: AbortSignal): void {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const { input, element } = textField(t.code, {
    name: 'link-code',
    value: codeIn(location.hash),
    autocapitalize: 'characters',
    spellcheck: 'false',
    enterkeyhint: 'go',
    oninput: () => setText(problem, ''),
  });
  history.replaceState(null, '', withBase('/link'));

  async function confirm(code: string) {
    const preview = { method: 'POST', body: { code } } as const;
    const player = await fetchJson<NamedPlayer>('/api/link-codes/preview', signal, preview);
    const current = await currentPlayer(signal);
    if (current?.id === player.id) return setText(problem, t.linkedAlready(named(player)));
    ask({
      title: t.linkTitle,
      body: [h('p', {}, t.becomes(named(player))), h('p', {}, fateOf(current))],
      yes: t.linkYes,
      no: t.cancel,
      act: () => linkDevice(code).then(() => navigate('/me')),
      explain,
      signal,
    });
  }

  let isChecking = false;
  function submit() {
    const code = codeIn(input.value);
    if (!isRoomCode(code)) return setText(problem, t.notACode(ROOM_CODE_LENGTH));
    if (isChecking) return;
    isChecking = true;
    void confirm(code)
      .catch((error: unknown) => setText(problem, explain(error)))
      .finally(() => (isChecking = false));
  }

  const next = h('button', { class: 'button primary' }, t.next);
  const hint = h('p', {}, t.whereIsCode);
  showPage(
    t.linkTitle,
    signal,
    form('card narrow', submit, h('h1', {}, t.linkTitle), hint, element, problem, next),
  );
  if (input.value) submit();
}
