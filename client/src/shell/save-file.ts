// Not left for later to download: a match is most worth saving when the server has gone.
import type { DesyncEvidence } from '../../../shared/src/lockstep/history.ts';
import type { Recording } from '../../../shared/src/lockstep/recorder.ts';
import { encodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { encodeReplay } from '../../../shared/src/replay/replay-file.ts';
import { saveFile } from '../files.ts';

export function saveReplay(recording: Recording): void {
  const time = new Date().toISOString().slice(0, 19).replace(/[T:]/g, '-');
  saveFile(`${recording.match.game.id}-${time}.replay`, encodeReplay(recording).slice());
}

export function saveDesyncReport(evidence: DesyncEvidence): void {
  const name = `${evidence.match.game.id}-frame-${evidence.frameSent.number}.desync`;
  saveFile(name, encodeDesyncReport({ ...evidence, userAgent: navigator.userAgent }).slice());
}
