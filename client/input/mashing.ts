const MASHING_MS = 600;

/**
 * Fire also confirms in menus. This tells a player who is still firing as a result screen opens
 * from one who means to press its button: call it on each press.
 */
export function mashingDetector(): (inMenu: boolean) => boolean {
  let lastFiredAt = -Infinity;
  return (inMenu) => {
    const now = performance.now();
    const isFiring = !inMenu || now - lastFiredAt < MASHING_MS;
    if (isFiring) lastFiredAt = now;
    return isFiring;
  };
}
