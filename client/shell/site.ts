import type { PageOptions } from '../library/page.ts';

/** Whose page this is. Without a title, it is Coinop's own. Set once, as the page starts. */
export const site: Partial<Pick<PageOptions, 'title' | 'token'>> = {};
