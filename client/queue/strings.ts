import { ARRIVAL_SECONDS, type SearchProgress, type StopReason } from '../../schema/queue.ts';
import { formatLapTime, formatNumber } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import { problemInOneLine } from '../shell/problem-texts/index.ts';

export const t = strings({
  en: {
    ranked: 'Ranked',
    party: 'Party',
    about: 'Meet players of your own strength. Leaving a match that has begun loses it.',
    unrated: 'No rating yet',
    find: 'Find a match',
    board: 'Board',
    connecting: 'Connecting…',
    searching: 'Searching…',
    found: 'Match found!',
    go: 'Go',
    alone: 'Nobody else is searching right now.',
    others: (count: string) => `${count} players are searching.`,
    usual: (seconds: number) => `Expect to wait about ${seconds} s in all.`,
    longer: 'This is taking longer than usual.',
    unknown: 'There is no telling how long it will take.',
    full: 'The server has no room for another match yet. You keep your place.',
    practise: 'Practise meanwhile',
    notify: 'Notify me',
    call: `You may switch tabs: this one calls you, and holds your seat for ${ARRIVAL_SECONDS} s.`,
    cancel: 'Cancel',
    again: 'Search again',
    calledOff: 'Someone did not come. You are searching again, and keep your waiting time.',
    partyAbout: 'Friends in a party are always put in the same match.',
    startParty: 'Start a party',
    joinParty: 'Join the party',
    partyGone: 'That party has ended, or its code was mistyped.',
    members: 'Members',
    you: 'You',
    leader: 'Leader',
    away: 'Away',
    labels: { game: 'Game', rated: 'Match', true: 'Ranked', false: 'Casual' },
    start: 'Start the search',
    stop: 'Stop the search',
    leaderStarts: 'The leader picks the game and starts the search.',
    amongYourselves: 'Your party fills this game, so you play each other, unrated.',
    tooBig: (seats: number) => `This game seats ${seats}, so the party is too big for it.`,
    leave: 'Leave the party',
    stops: {
      too_big: '',
      not_leader: 'Only the leader can do that.',
      members_changed: 'Someone came or went, so the search has stopped.',
      missed: 'The match was called off, because a seat was not taken in time or was left.',
      replaced: 'The search has stopped, because another was started elsewhere.',
    },
  },
  ja: {
    ranked: 'ランクマッチ',
    party: 'パーティー',
    about: '実力の近い相手と対戦します。始まった試合を途中で抜けると負けになります。',
    unrated: 'レートなし',
    find: '相手をさがす',
    board: '順位表',
    connecting: '接続しています…',
    searching: 'さがしています…',
    found: '相手が見つかりました！',
    go: '参加する',
    alone: 'いま、ほかにさがしている人はいません。',
    others: (count) => `${count}人がさがしています。`,
    usual: (seconds) => `待ち時間の目安は合計${seconds}秒ほどです。`,
    longer: 'いつもより時間がかかっています。',
    unknown: '待ち時間はわかりません。',
    full: 'サーバーに空きがありません。順番はそのままお待ちください。',
    practise: '練習して待つ',
    notify: '通知を受け取る',
    call: `ほかのタブに移ってもお知らせします。席は${ARRIVAL_SECONDS}秒間確保されます。`,
    cancel: 'やめる',
    again: 'もう一度さがす',
    calledOff: '来なかった人がいました。待ち時間を引き継いで、もう一度さがします。',
    partyAbout: 'パーティーの仲間は、必ず同じ試合に入ります。',
    startParty: 'パーティーを作る',
    joinParty: 'パーティーに参加',
    partyGone: 'パーティーが解散したか、コードが間違っています。',
    members: 'メンバー',
    you: 'あなた',
    leader: 'リーダー',
    away: '切断中',
    labels: { game: 'ゲーム', rated: '試合', true: 'ランク', false: 'カジュアル' },
    start: 'さがし始める',
    stop: 'さがすのをやめる',
    leaderStarts: 'リーダーがゲームを選んで、さがし始めます。',
    amongYourselves: 'パーティーだけで満員になるため、レートの変わらない対戦になります。',
    tooBig: (seats) => `このゲームは${seats}人までのため、パーティーの人数が多すぎます。`,
    leave: 'パーティーを抜ける',
    stops: {
      too_big: '',
      not_leader: 'リーダーだけが操作できます。',
      members_changed: 'メンバーが変わったため、さがすのをやめました。',
      missed: '時間内に席に着かなかったか、開始前に抜けたため、試合は中止になりました。',
      replaced: 'ほかの場所でさがし始めたため、こちらは中止しました。',
    },
  },
});

export const progressLine = (progress?: SearchProgress): string =>
  `${t.searching} ${formatLapTime(1000 * (progress?.waitedSeconds ?? 0), 0)}`;

/** How many search, and for how much longer. `own` is the number in the reader's party. */
export function outlookOf(progress: SearchProgress, own: number): string {
  const { players, estimateSeconds, waitedSeconds, isServerFull } = progress;
  if (isServerFull) return t.full;
  const crowd = players > own ? t.others(formatNumber(players)) : t.alone;
  if (estimateSeconds === null) return `${crowd} ${t.unknown}`;
  return `${crowd} ${waitedSeconds > estimateSeconds ? t.longer : t.usual(estimateSeconds)}`;
}

const isOwnWord = (reason: StopReason): reason is keyof typeof t.stops => reason in t.stops;

export function explainStop(reason?: StopReason): string {
  if (!reason) return '';
  return isOwnWord(reason) ? t.stops[reason] : problemInOneLine(reason);
}
