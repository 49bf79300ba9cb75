// `coinop dev`: Vite serves the page, and passes the rest on to a game server that it restarts.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Rolldown } from 'vite';
import type { Settings } from '../../server/config.ts';
import { welcomeLines } from '../../server/operations/welcome.ts';
import { loadVite, pageTarget, serverTarget } from './build.ts';
import type { Project } from './find.ts';
import { proxyTo } from './page-config.ts';

export type DevFlags = Pick<Settings, 'port' | 'host' | 'data'>;

/** One game server after another, all on one port. */
class GameServer {
  private child: ChildProcess | undefined;
  private restarting = Promise.resolve();
  private port = 0;
  private onListening: (port: number) => void = () => {};
  /** Resolves once the first has started. */
  readonly listening = new Promise<number>((resolve) => (this.onListening = resolve));

  constructor(private readonly data: string) {}

  restart(): void {
    this.restarting = this.restarting.then(async () => {
      if (this.child?.kill()) await once(this.child, 'exit');
      this.child = fork(new URL('./dev-server.js', import.meta.url), [
        String(this.port),
        this.data,
      ]);
      this.child.once('message', (port: number) => this.onListening((this.port = port)));
    });
  }
}

export async function develop(project: Project, { port, host, data }: DevFlags): Promise<void> {
  const vite = await loadVite();
  const games = new GameServer(data);
  const target = serverTarget(project);
  const watching = { ...target, build: { ...target.build, watch: {} } };
  const watcher = (await vite.build(watching)) as Rolldown.RolldownWatcher;
  watcher.on('event', ({ code }) => void (code === 'BUNDLE_END' && games.restart()));

  const proxy = proxyTo(`http://127.0.0.1:${await games.listening}`);
  const page = await vite.createServer({
    ...(pageTarget(project) ?? { root: project.root }),
    server: { port, host, strictPort: true, proxy },
  });
  await page.listen();
  const address = page.httpServer?.address() as AddressInfo;
  for (const line of welcomeLines({ host, port: address.port, basePath: '' })) console.log(line);
}
