import { CloseCode, RECONNECT_SECONDS } from '../../schema/messages.ts';
import { strings } from '../i18n/language.ts';

/** What a player is told when a room cannot be entered, or a stay in one ends. */
export const SETBACKS = strings({
  en: {
    full: { title: 'Server full', text: 'Every seat is taken right now.' },
    crowded: { title: 'No room to watch', text: 'This room has all the spectators it can take.' },
    overLimit: {
      title: 'Too many connections',
      text: 'Your network has reached this server’s limit. Closing other tabs may help.',
    },
    away: {
      title: 'The server is away',
      text: 'It cannot be reached. It may be restarting, or your connection may be down.',
    },
    noRoom: {
      title: 'Room not found',
      text: 'That room has closed, or its code was mistyped.',
    },
    noGame: { title: 'No such game', text: 'That game cannot be played on this page.' },
    expired: {
      title: 'Connection lost',
      text: `A seat is kept for ${RECONNECT_SECONDS} seconds, and yours could not be reached in time.`,
    },
    outdated: {
      title: 'Please reload',
      text: 'The server did not understand this page. It has probably been updated.',
    },
    notLoaded: {
      title: 'Could not load',
      text: 'The server is away, or has been updated since this page was opened.',
    },
    notStarted: {
      title: 'Could not start',
      text: 'The game failed to start in this browser. Reload, or try a more recent browser.',
    },
    kicked: { title: 'Removed from the room', text: 'The server’s operator disconnected you.' },
    replaced: {
      title: 'Playing elsewhere',
      text: 'Your game carries on in another tab or window.',
    },
    roomClosed: { title: 'Room closed', text: 'This room has closed.' },
    flooded: {
      title: 'Disconnected',
      text: 'This page sent more input than the server allows. Turn off any auto-fire.',
    },
    roomFailed: {
      title: 'The room broke down',
      text: 'Something went wrong on the server. It was nothing you did.',
    },
    stopping: { title: 'Server restarting', text: 'The room closed because its server stopped.' },
  },
  ja: {
    full: { title: 'サーバーが満員です', text: 'ただいま空いている席がありません。' },
    crowded: { title: '観戦席が満員です', text: 'このルームの観戦者数が上限に達しています。' },
    overLimit: {
      title: '接続が多すぎます',
      text: 'お使いのネットワークからの接続数が上限に達しました。ほかのタブを閉じてみてください。',
    },
    away: {
      title: 'サーバーにつながりません',
      text: 'サーバーが再起動中か、通信が切れている可能性があります。',
    },
    noRoom: {
      title: 'ルームが見つかりません',
      text: 'ルームがすでに終了しているか、コードが間違っています。',
    },
    noGame: { title: 'ゲームが見つかりません', text: 'そのゲームは、このページでは遊べません。' },
    expired: {
      title: '接続が切れました',
      text: `席を確保できる${RECONNECT_SECONDS}秒の間に再接続できませんでした。`,
    },
    outdated: {
      title: '再読み込みしてください',
      text: 'サーバーが更新されたため、このページのままでは遊べないようです。',
    },
    notLoaded: {
      title: '読み込めませんでした',
      text: 'サーバーにつながらないか、ページを開いたあとにサーバーが更新されました。',
    },
    notStarted: {
      title: '開始できませんでした',
      text: 'ゲームを起動できませんでした。再読み込みするか、最新のブラウザでお試しください。',
    },
    kicked: { title: '退室になりました', text: 'サーバーの管理者が接続を切断しました。' },
    replaced: { title: '別の画面でプレイ中', text: 'ゲームは別のタブかウィンドウで続いています。' },
    roomClosed: { title: 'ルーム終了', text: 'このルームは終了しました。' },
    flooded: {
      title: '切断されました',
      text: '入力の回数がサーバーの上限を超えました。連射機能はオフにしてください。',
    },
    roomFailed: {
      title: 'エラーが発生しました',
      text: 'サーバー側の問題により、ルームが終了しました。',
    },
    stopping: { title: 'サーバー再起動中', text: 'サーバーが停止したため、ルームが終了しました。' },
  },
});

export type Setback = keyof typeof SETBACKS;

const CLOSINGS: Record<(typeof CloseCode)[keyof typeof CloseCode], Setback> = {
  [CloseCode.LEFT]: 'roomClosed',
  [CloseCode.BAD_FRAME]: 'outdated',
  [CloseCode.KICKED]: 'kicked',
  [CloseCode.JOIN_TIMEOUT]: 'expired',
  [CloseCode.REPLACED]: 'replaced',
  [CloseCode.ROOM_CLOSED]: 'roomClosed',
  [CloseCode.TOO_MANY_MESSAGES]: 'flooded',
  [CloseCode.ROOM_FAILED]: 'roomFailed',
  [CloseCode.SERVER_STOPPING]: 'stopping',
};

/** Any code but ours means that reconnecting failed. */
export function setbackOfClose(code: number): Setback {
  return (CLOSINGS as Partial<Record<number, Setback>>)[code] ?? 'expired';
}
