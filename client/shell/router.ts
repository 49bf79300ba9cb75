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

export function navigate(address: string): void {
  // A room that was left for another is nothing to go back to.
  const isRoomToRoom = [address, location.pathname].every((path) => /^\/(play|watch)\//.test(path));
  if (isRoomToRoom || address === location.pathname) history.replaceState(null, '', address);
  else history.pushState(null, '', address);
  arrive({ chosen: true });
  scrollTo(0, 0);
}

function followLink(event: MouseEvent) {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || wantsNewTab || event.defaultPrevented || link.hasAttribute('download')) return;
  const address = link.getAttribute('href');
  if (!address || !/^\/(?!\/|api\/)/.test(address)) return;
  event.preventDefault();
  navigate(address);
}

/** Calls `showScreen` for this address and each later one. Its signal aborts on leaving. */
export function startRouter(showScreen: Show): void {
  show = showScreen;
  addEventListener('click', followLink);
  addEventListener('popstate', () => arrive({ chosen: false }));
  arrive({ chosen: false });
}
