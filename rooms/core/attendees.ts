import { CloseCode } from '../../schema/messages.ts';
import type { Attendees } from '../hosted-room.ts';
import type { Members } from './members.ts';

/** `inTurn` runs whatever may reach the game's code. */
export function attendeesOf(members: Members, inTurn: (work: () => void) => void): Attendees {
  return {
    list: () =>
      Array.from(members.all.values(), ({ sessionId, name, hasSeat, request }) => {
        return { sessionId, playerId: request.playerId, name, address: request.address, hasSeat };
      }),

    rename(sessionId, name) {
      const member = members.all.get(sessionId);
      if (member) members.giveName(member, name);
    },

    remove(sessionId, ban) {
      const member = members.all.get(sessionId);
      if (!member) return;
      if (ban) member.send('banned', ban);
      inTurn(() => members.expel(member, CloseCode.KICKED, 'An operator removed you.'));
    },

    announce(text) {
      for (const member of members.all.values()) member.send('announcement', { text });
    },
  };
}
