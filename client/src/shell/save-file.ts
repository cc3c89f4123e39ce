// Not left for later to download: a match is most worth saving when the server has gone.
import type { DesyncEvidence } from '../../../shared/src/lockstep/history.ts';
import type { Recording } from '../../../shared/src/lockstep/recorder.ts';
import { encodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { encodeReplay } from '../../../shared/src/replay/replay-file.ts';

/** A browser may ask where to save before it reads the bytes. */
const KEEP_BYTES_MS = 60_000;

export function saveReplay(recording: Recording): void {
  const time = new Date().toISOString().slice(0, 19).replace(/[T:]/g, '-');
  save(`${recording.match.game.id}-${time}.replay`, encodeReplay(recording));
}

export function saveDesyncReport(evidence: DesyncEvidence): void {
  const name = `${evidence.match.game.id}-frame-${evidence.frameSent.number}.desync`;
  save(name, encodeDesyncReport({ ...evidence, userAgent: navigator.userAgent }));
}

function save(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BYTES_MS);
}
