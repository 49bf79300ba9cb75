/** As an HTTP address without a closing slash. A WebSocket address means the same server. */
export function serverAddress(given: string | URL): string {
  const address = String(given).trim().replace(/^ws/i, 'http');
  if (!/^https?:\/\/[^/]/i.test(address)) {
    throw new TypeError(
      `The server must be an address such as https://example.com, not "${address}".`,
    );
  }
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/+$/, '');
}
