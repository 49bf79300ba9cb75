import { strings } from '../i18n/language.ts';
import { ApiFailure } from '../ui/api.ts';

const t = strings({
  en: {
    away: 'The server cannot answer just now. Try again.',
    401: 'This device is not signed in as a player.',
    403: 'The operator does not allow you that.',
    404: 'It is no longer there.',
    429: 'That is too many for now. Try again later.',
  },
  ja: {
    away: 'サーバーが応答していません。もう一度お試しください。',
    401: 'この端末はプレイヤーとしてログインしていません。',
    403: '管理者により、この操作は制限されています。',
    404: '対象が見つかりません。',
    429: '回数の上限に達しました。しばらくしてからお試しください。',
  },
});

/** Why a call failed, in the reader's language. */
export function explainFailure(error: unknown): string {
  const code = error instanceof ApiFailure ? error.code : 0;
  return (t as Record<number, string | undefined>)[code] ?? t.away;
}
