import '../ui/theme.css';
import type { PageOptions } from '../library/page.ts';
import { site } from '../shell/site.ts';
import { startPage } from '../shell/start.ts';
import { entryOf } from './entry.ts';

/** The whole page, for games that bring only their definition and a view. */
export function startDeclaredPage({ title, token, games }: PageOptions): void {
  Object.assign(site, { title, token });
  startPage(games.map((each) => entryOf(each, games.length > 1)));
}
