import { type MoveTestState, moveTestWire } from '../../../schema/move-test.ts';
import { formatTime } from '../../i18n/format.ts';
import { DeclaredModel } from '../../net/declared-model.ts';
import type { Session } from '../../net/session.ts';
import { onAbort } from '../../ui/lifetime.ts';
import type { MountGame } from '../game-client.ts';
import { t } from './strings.ts';
import { openWalkView } from './view.ts';

export const mount: MountGame = (context) => {
  const session = context.session as Session<MoveTestState>;
  const view = openWalkView(context, {
    facts: [
      [t.id, session.sessionId],
      [t.since, formatTime(new Date())],
    ],
    ownName: t.you,
  });
  if (!view) return;
  const model = new DeclaredModel(session, moveTestWire);
  onAbort(context.signal, () => model.dispose());
  view.onFrame(() => model.frame());
};
