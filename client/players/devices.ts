import { renderSVG } from 'uqr';
import { type Device, LINK_CODE_SECONDS } from '../../schema/players.ts';
import { callAsPlayer } from '../account/account.ts';
import { explainFailure } from '../account/failures.ts';
import { formatDate } from '../i18n/format.ts';
import { SERVER } from '../ui/address.ts';
import { ask } from '../ui/ask.ts';
import { type Child, h, picture } from '../ui/dom.ts';
import { after, onAbort } from '../ui/lifetime.ts';
import { flashNotice } from '../ui/notice.ts';
import { actionButton, openPanel } from '../ui/panel.ts';
import { t } from './strings.ts';

const QR_BORDER_MODULES = 3;

async function showLinkCode(signal: AbortSignal, onClose: () => void): Promise<void> {
  const made = callAsPlayer<{ code: string }>('/api/me/link-codes', signal, { method: 'POST' });
  const { code } = await made;
  const address = `${SERVER}/link`;
  // After the #, so that no server's log has it.
  const qr = picture(renderSVG(`${address}#${code}`, { border: QR_BORDER_MODULES }), 'qr');
  const panel = openPanel({
    parent: document.body,
    signal,
    title: t.addDevice,
    body: [
      h('p', { class: 'wraps' }, t.howToLink(address)),
      h('div', { class: 'link-code' }, qr, h('strong', { class: 'room-code' }, code)),
      h('p', { class: 'hint' }, t.codeRule(LINK_CODE_SECONDS / 60)),
    ],
    actions: [{ label: t.done, run: () => panel.close(), primary: true }],
    modal: true,
    dismissible: true,
  });
  after(LINK_CODE_SECONDS * 1000, panel.signal, panel.close);
  onAbort(panel.signal, onClose);
}

function deviceItem({ label, seenAt, isCurrent }: Device) {
  const note = isCurrent
    ? h('span', { class: 'tag' }, t.thisDevice)
    : h('span', { class: 'hint' }, ` ${t.seen(formatDate(new Date(seenAt)))}`);
  return h('li', {}, label || t.program, note);
}

/** `refresh` is called when the devices may have changed. */
export function devicesSection(
  devices: Device[],
  signal: AbortSignal,
  refresh: () => void,
): Child[] {
  function addDevice() {
    showLinkCode(signal, refresh).catch((error: unknown) =>
      flashNotice(explainFailure(error), signal),
    );
  }
  function signOthersOut() {
    ask({
      title: t.signOut,
      body: [h('p', {}, t.signOutText)],
      yes: t.signOutYes,
      no: t.cancel,
      act: () => callAsPlayer('/api/me/devices', signal, { method: 'DELETE' }).then(refresh),
      explain: explainFailure,
      signal,
    });
  }
  return [
    h('h2', {}, t.devices),
    h('ul', { class: 'devices' }, ...devices.map(deviceItem)),
    devices.length === 1 && h('p', { class: 'hint' }, t.onlyHere),
    h(
      'div',
      { class: 'actions' },
      actionButton({ label: t.addDevice, run: addDevice }),
      devices.length > 1 && actionButton({ label: t.signOut, run: signOthersOut }),
      actionButton({ label: t.haveCode, run: '/link' }),
    ),
  ];
}
