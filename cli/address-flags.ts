import { InvalidArgumentError } from 'commander';

/** A parser for commander. Node would take an empty host to mean every interface. */
export function hostName(typed: string): string {
  const host = typed
    .normalize('NFKC')
    .trim()
    .replace(/^\[(.*)]$/, '$1');
  if (host) return host;
  throw new InvalidArgumentError('It must be an address, such as 127.0.0.1 or 0.0.0.0.');
}

/** A parser for commander. A Colyseus client puts `ws://` or `wss://` in front by itself. */
export function publicAddress(typed: string): string {
  const address = typed.trim().replace(/^(http|ws)s?:\/\/|\/+$/gi, '');
  if (!/[\s?#@]|^\//.test(address) && URL.canParse(`ws://${address}`)) return address;
  throw new InvalidArgumentError('It must be HOST[:PORT][/PATH], such as arcade.example:2567.');
}
