import { currentPath, withBase, withoutBase } from '../ui/address.ts';

/** How the player came to an address. */
export interface Arrival {
  /** By a click in the page, rather than by a link from outside, a reload or the back button. */
  chosen: boolean;
}

type Show = (signal: AbortSignal, arrival: Arrival) => void;

let show: Show | undefined;
let screen: AbortController | undefined;

function arrive(arrival: Arrival) {
  screen?.abort();
  screen = new AbortController();
  show?.(screen.signal, arrival);
}

export function navigate(path: string): void {
  // A room that was left for another is nothing to go back to.
  const isRoomToRoom = [path, currentPath()].every((each) => /^\/(play|watch)\//.test(each));
  if (isRoomToRoom || path === currentPath()) history.replaceState(null, '', withBase(path));
  else history.pushState(null, '', withBase(path));
  arrive({ chosen: true });
  scrollTo(0, 0);
}

function followLink(event: MouseEvent) {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || wantsNewTab || event.defaultPrevented || link.matches('[download], [target]'))
    return;
  const address = link.getAttribute('href');
  const path = address && withoutBase(address);
  if (!path || !/^\/(?!\/|api\/)/.test(path)) return;
  event.preventDefault();
  navigate(path);
}

/** Calls `showScreen` for this address and each later one. Its signal aborts on leaving. */
export function startRouter(showScreen: Show): void {
  show = showScreen;
  addEventListener('click', followLink);
  addEventListener('popstate', () => arrive({ chosen: false }));
  arrive({ chosen: false });
}
