import { strings } from '../../i18n/language.ts';

export const t = strings({
  en: {
    label: 'Walkers on a grid of paths',
    you: (name: string) => `${name} (you)`,
    position: 'Position',
    id: 'Connection id',
    since: 'Connected at',
    walked: (time: string) => `A walk of ${time}`,
  },
  ja: {
    label: '格子状の道を歩くプレイヤー',
    you: (name: string) => `${name}（あなた）`,
    position: '座標',
    id: '接続ID',
    since: '接続時刻',
    walked: (time) => `歩いた時間 ${time}`,
  },
});
