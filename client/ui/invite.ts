import { strings } from '../i18n/language.ts';
import { h } from './dom.ts';

const t = strings({
  en: {
    label: 'Invite a friend with this link',
    copy: 'Copy',
    copied: 'Copied',
    code: 'Room code',
    local: 'This address works on this computer only. Others need its network address.',
  },
  ja: {
    label: 'このリンクで友だちを招待',
    copy: 'コピー',
    copied: 'コピーしました',
    code: 'ルームコード',
    local:
      'このアドレスは、このパソコンでしか開けません。ほかの端末にはネットワーク上のアドレスが必要です。',
  },
});

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** The link to a room with a button that copies it, and the room's code to read out. */
export function inviteLink(inviteUrl: string): HTMLElement {
  const { pathname, hostname } = new URL(inviteUrl);
  const code = pathname.split('/').at(-1) ?? '';
  const field = h('input', { readonly: true, value: inviteUrl, onfocus: () => field.select() });
  const button = h(
    'button',
    { class: 'button', type: 'button', 'aria-live': 'polite', onclick: copy },
    t.copy,
  );

  function copy() {
    field.focus();
    // navigator.clipboard does not exist on a plain-http address, which a LAN server has.
    if (!document.execCommand('copy')) return;
    button.textContent = t.copied;
    button.focus();
  }

  return h(
    'div',
    { class: 'invite' },
    h('div', { class: 'field-row' }, h('label', { class: 'field' }, t.label, field), button),
    h('p', { class: 'hint' }, `${t.code} `, h('strong', { class: 'room-code' }, code)),
    LOOPBACK.test(hostname) && h('p', { class: 'hint' }, t.local),
  );
}
