import { MAX_NOTE_CHARACTERS } from '../../schema/players.ts';
import { strings } from '../i18n/language.ts';
import { fetchJson } from '../ui/api.ts';
import { ask, textField } from '../ui/ask.ts';
import { h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { flashNotice } from '../ui/notice.ts';
import { playerToken } from './account.ts';
import { explainFailure } from './failures.ts';

const t = strings({
  en: {
    name: (name: string) => `Report the name ${name}`,
    record: (name: string) => `Report the record of ${name}`,
    title: 'Report',
    seenBy: 'It goes to this server’s operator, with your name.',
    reason: 'What is wrong with it? (optional)',
    send: 'Send',
    cancel: 'Cancel',
    sent: 'Thank you. The report has been sent.',
  },
  ja: {
    name: (name) => `名前「${name}」を通報`,
    record: (name) => `${name}の記録を通報`,
    title: '通報',
    seenBy: 'あなたの名前とともに、サーバーの管理者に送られます。',
    reason: '問題の内容（任意）',
    send: '送信',
    cancel: 'キャンセル',
    sent: '通報を送信しました。ありがとうございます。',
  },
});

/** With a match, it is that record. With only a player, it is their name. */
interface Subject {
  name: string;
  playerId: string | null;
  matchId?: string;
}

export function reportButton({ name, ...subject }: Subject, signal: AbortSignal): HTMLElement {
  const label = subject.matchId ? t.record(name) : t.name(name);
  function onclick() {
    const reason = textField(t.reason, { maxlength: MAX_NOTE_CHARACTERS });
    async function act() {
      const token = await playerToken({ mayCreate: true });
      const body = { ...subject, reason: reason.input.value };
      await fetchJson('/api/reports', signal, { method: 'POST', body, token });
      flashNotice(t.sent, signal);
    }
    const body = [h('p', {}, label), h('p', { class: 'hint' }, t.seenBy), reason.element];
    ask({ title: t.title, body, yes: t.send, no: t.cancel, act, explain: explainFailure, signal });
  }
  const props = { class: 'icon-button quiet', title: label, 'aria-label': label, onclick };
  return h('button', props, icon('flag'));
}
