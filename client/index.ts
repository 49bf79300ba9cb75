// `coinop/client`. What is exported here is promised for good.
export type { MatchOver } from '../schema/messages.ts';
export { connect, type Connection, type ConnectOptions } from './library/connect.ts';
export { type PageGame, type PageOptions, startPage } from './library/page.ts';
export { openReplay, type Replay } from './library/replays.ts';
export { canvasView, SEAT_COLOURS, type View } from './library/view.ts';
export type { Frame, Seat } from './net/frame.ts';
export {
  SessionError as ConnectError,
  type SessionStatus as ConnectionStatus,
} from './net/session.ts';
