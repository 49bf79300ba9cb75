import type { Entries } from '../shell/entries.ts';
import type { PlayerRoute } from '../shell/routes.ts';
import { showLinkPage } from './link-page.ts';
import { showOwnPage } from './own-page.ts';
import './players.css';
import { showProfile } from './profile.ts';

export function showPlayerPage(entries: Entries, route: PlayerRoute, signal: AbortSignal): void {
  if (route.page === 'profile') showProfile(entries, route.playerId, signal);
  else if (route.page === 'me') showOwnPage(entries, signal);
  else showLinkPage(signal);
}
