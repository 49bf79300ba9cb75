import type { RefusalCode } from '../../games/replay/refusal.ts';
import { strings } from '../i18n/language.ts';

export type Problem = RefusalCode | 'gone' | 'unreachable' | 'unreadable';

export const t = strings({
  en: {
    openTitle: 'Open a replay',
    openHint:
      'Choose a replay file, or drop one here. It is checked in your browser and sent nowhere.',
    open: 'Open a file',
    boards: 'Rankings',
    retry: 'Try again',
    checking: 'Checking the replay',
    refused: 'Cannot show this replay',
    problems: {
      not_a_replay: 'This file is not a Coinop replay.',
      too_large: 'This file is larger than any replay can be.',
      newer_version: 'This replay was made by a newer version of Coinop.',
      unknown_circuit: 'This replay was driven on a circuit that this arcade does not have.',
      damaged: 'This file is damaged or cut short. Download it again.',
      impossible: 'This replay shows something that the rules do not allow.',
      false_claim: 'The result that this replay claims does not follow from its inputs.',
      gone: 'There is no such replay. A replay is removed when its run leaves the rankings.',
      unreachable: 'The replay could not be fetched from the server.',
      unreadable: 'This file could not be read.',
    } satisfies Record<Problem, string>,
    verified: 'Score checks out',
    proof:
      'Your browser ran the recorded inputs through the rules again and got the same result. That does not prove that a person pressed the keys.',
    bestLap: (time: string) => `best lap ${time}`,
    lap: (lap: number) => `Lap ${lap}`,
    finalState: 'Final state',
    controls: 'Replay controls',
    play: 'Play',
    pause: 'Pause',
    position: 'Position in the replay',
    speed: 'Speed',
    follow: 'Car to follow',
    download: 'Download',
    ghost: 'Race this ghost',
  },
  ja: {
    openTitle: 'リプレイを開く',
    openHint:
      'リプレイファイルを選ぶか、ここにドロップしてください。検証はブラウザ内で行われ、ファイルは送信されません。',
    open: 'ファイルを開く',
    boards: 'ランキング',
    retry: '再読み込み',
    checking: 'リプレイを検証中',
    refused: 'このリプレイは再生できません',
    problems: {
      not_a_replay: 'Coinopのリプレイファイルではありません。',
      too_large: 'ファイルがリプレイの上限サイズを超えています。',
      newer_version: '新しいバージョンのCoinopで記録されたリプレイです。',
      unknown_circuit: 'このアーケードにないコースで記録されたリプレイです。',
      damaged: 'ファイルが壊れているか、途中で切れています。もう一度ダウンロードしてください。',
      impossible: 'ルール上ありえない内容が含まれています。',
      false_claim: '記録された操作を再現しても、記載された結果になりません。',
      gone: 'リプレイが見つかりません。ランキング外になった記録のリプレイは削除されます。',
      unreachable: 'サーバーからリプレイを取得できませんでした。',
      unreadable: 'ファイルを読み込めませんでした。',
    },
    verified: 'スコア検証済み',
    proof:
      '記録された操作をこのブラウザで再現し、同じ結果になることを確認しました。人が操作したことまでは証明できません。',
    bestLap: (time) => `ベストラップ ${time}`,
    lap: (lap) => `${lap}周目`,
    finalState: '最終状態',
    controls: 'リプレイの操作',
    play: '再生',
    pause: '一時停止',
    position: '再生位置',
    speed: '再生速度',
    follow: '追いかける車',
    download: 'ダウンロード',
    ghost: 'このゴーストと走る',
  },
});
