import type { DesyncEvidence } from '../../../../shared/src/lockstep/history.ts';
import type { Recording } from '../../../../shared/src/lockstep/recorder.ts';
import { encodeDesyncReport, encodeReplay } from '../../../../shared/src/replay/encode.ts';
import { fingerprintOf, type Fingerprints } from '../../../../shared/src/rules/fingerprints.ts';
import { saveFile, timedName } from '../../files.ts';

declare const BUILT_FINGERPRINTS: Fingerprints;

export function saveReplay(recording: Recording): void {
  const { id } = recording.match.game;
  saveFile(timedName(id, 'replay'), encodeReplay(recording, fingerprintOf(BUILT_FINGERPRINTS, id)).slice());
}

export function saveDesyncReport(evidence: DesyncEvidence): void {
  const { id } = evidence.match.game;
  const report = { ...evidence, userAgent: navigator.userAgent };
  const file = encodeDesyncReport(report, fingerprintOf(BUILT_FINGERPRINTS, id));
  saveFile(`${id}-frame-${evidence.frameSent.number}.desync`, file.slice());
}
