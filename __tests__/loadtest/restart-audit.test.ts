import { auditRuns } from '../../loadtest/soak/restart/audit.ts';

const stay = (name, metresSeen, toldScore) => ({
  name,
  metresSeen,
  toldScore,
  roomId: 'R',
  closeCode: 4503,
});
const failed = (stays, stored) =>
  auditRuns(stays, stored).checks.flatMap(([name, , isMet]) => (isMet ? [] : name));

const ada = { name: 'Ada', score: 12 };

test.each([
  [[], [stay('Ada', 9, 12), stay('Never moved', 0, 0), stay('Came too late', 0, undefined)], [ada]],
  [['… not stored'], [stay('Ada', 0, 12)], []],
  [['… closed without a result'], [stay('Ada', 9, undefined)], [ada]],
  [['… not stored', '… closed without a result'], [stay('Ada', 9, undefined)], []],
  [['… told another score than is stored'], [stay('Ada', 9, 11)], [ada]],
  [['… stored twice'], [stay('Ada', 9, 12)], [ada, ada]],
  [['runs begun'], [], []],
])('the audit of a rolling restart finds %j', (faults, stays, stored) => {
  expect(failed(stays, stored)).toEqual(faults);
});
