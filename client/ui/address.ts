// The page's code writes every path as if the arcade were at the root. These add its base path.
import { type Child, h, type Props } from './dom.ts';

/** Empty at the root. The server puts it in the page's `<base>`. */
const BASE_PATH = document.querySelector('base')?.getAttribute('href')?.replace(/\/$/, '') ?? '';

export const SERVER = location.origin + BASE_PATH;

export const withBase = (path: string): string => BASE_PATH + path;

/** Undefined for an address that is not the arcade's. */
export function withoutBase(address: string): string | undefined {
  // Express matches the base path in any letter case.
  const isUnder = `${address}/`.toLowerCase().startsWith(`${BASE_PATH.toLowerCase()}/`);
  return isUnder ? address.slice(BASE_PATH.length) || '/' : undefined;
}

export const currentPath = (): string => withoutBase(location.pathname) ?? '/';

export function link(path: string, props: Props, ...children: Child[]): HTMLAnchorElement {
  return h('a', { ...props, href: withBase(path) }, ...children);
}
