import { strings } from '../i18n/language.ts';
import { h } from './dom.ts';

const t = strings({
  en: {
    label: 'Invite a friend with this link',
    watch: 'Link for watching',
    copy: 'Copy',
    copied: 'Copied',
    code: 'Room code',
    local: 'This address works on this computer only. Others need its network address.',
  },
  ja: {
    label: 'このリンクで友だちを招待',
    watch: '観戦用のリンク',
    copy: 'コピー',
    copied: 'コピーしました',
    code: 'ルームコード',
    local:
      'このアドレスは、このパソコンでしか開けません。ほかの端末にはネットワーク上のアドレスが必要です。',
  },
});

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

function linkToCopy(label: string, url: string) {
  const field = h('input', { readonly: true, value: url, onfocus: () => field.select() });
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

  return h('div', { class: 'field-row' }, h('label', { class: 'field' }, label, field), button);
}

/** The links to play and to watch in a room, each with a button that copies it, and its code to read out. */
export function inviteLink(inviteUrl: string): HTMLElement {
  const { origin, pathname, hostname } = new URL(inviteUrl);
  const code = pathname.split('/').at(-1) ?? '';
  // A party has nothing to watch.
  const watchPath = pathname.replace(/\/play(?=(\/[^/]+){2}$)/, '/watch');
  return h(
    'div',
    { class: 'invite' },
    linkToCopy(t.label, inviteUrl),
    h('p', { class: 'hint' }, `${t.code} `, h('strong', { class: 'room-code' }, code)),
    watchPath !== pathname && linkToCopy(t.watch, origin + watchPath),
    LOOPBACK.test(hostname) && h('p', { class: 'hint' }, t.local),
  );
}
