import type { MatchOver } from '../../schema/messages.ts';
import { isProvisional, type PlayerRating } from '../../schema/players.ts';
import { formatNumber } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import { h } from './dom.ts';

const t = strings({
  en: { rating: 'Rating', provisional: '(provisional)' },
  ja: { rating: 'レート', provisional: '（暫定）' },
});

export const RATING_LABEL = t.rating;

const points = (rating: number) => formatNumber(Math.round(rating));

export function formatRating(rating: PlayerRating): string {
  return isProvisional(rating)
    ? `${points(rating.rating)} ${t.provisional}`
    : points(rating.rating);
}

/** Nothing for a match that was not rated. */
export function ratingChange({ rating, provisional }: MatchOver): HTMLElement | undefined {
  if (!rating) return;
  const change = Math.round(rating.after) - Math.round(rating.before);
  return h(
    'span',
    { class: 'rating-change' },
    `${t.rating} ${points(rating.after)} `,
    h(
      'strong',
      { class: change < 0 ? 'down' : 'up' },
      `${change < 0 ? '−' : '+'}${Math.abs(change)}`,
    ),
    provisional && ` ${t.provisional}`,
  );
}
