import type { BoardStanding } from '../../schema/players.ts';
import { formatNumber } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';

const t = strings({
  en: { best: 'Personal best!', week: (rank: string) => `No.\u00a0${rank} this week` },
  ja: { best: '自己ベスト！', week: (rank) => `今週${rank}位` },
});

/** What a result screen says of one board. */
export function standingLines({ isBest, weekRank }: BoardStanding): string[] {
  return [...(isBest ? [t.best] : []), ...(weekRank ? [t.week(formatNumber(weekRank))] : [])];
}
