import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Client } from '../../../../shared/src/lockstep/client.ts';
import { words } from '../../words/index.ts';
import { loading } from '../loading/load-failure.ts';
import type { Overlay } from './overlay.ts';
import { Button } from '../parts.tsx';
import type { Outcome } from './saving.ts';

export function loadSaving(): Promise<typeof import('./saving.ts')> {
  return loading(words.theSaving, import('./saving.ts'));
}

let hasAskedForSaving = false;

/** A match is most worth saving when its relay has died, so this is fetched while the site is there. */
export function keepSavingInHand(): void {
  if (!hasAskedForSaving) loadSaving().catch(() => {});
  hasAskedForSaving = true;
}

export function SaveButton({ client, overlay }: { client: Client; overlay: Overlay }): JSX.Element {
  const [outcome, setOutcome] = useState<Outcome>();
  const save = (): Promise<Outcome> =>
    loadSaving().then(
      ({ saveMatch }) => saveMatch(client, overlay),
      (failure: Error) => ({ note: failure.message }),
    );
  useLayoutEffect(() => {
    if (outcome) document.getElementById('save-note')?.scrollIntoView({ block: 'center' });
  }, [outcome]);
  return (
    <>
      <Button onPress={() => void save().then(setOutcome)}>{words.save()}</Button>
      <p id="save-note" class="note" role="status">
        {outcome?.note}
      </p>
      {outcome?.download && <Button onPress={outcome.download}>{words.downloadSave()}</Button>}
    </>
  );
}
