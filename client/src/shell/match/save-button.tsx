import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Client } from '../../../../shared/src/lockstep/client.ts';
import { words } from '../../words/index.ts';
import { loadSaving } from './load-saving.ts';
import type { Overlay } from './overlay.ts';
import { Button } from '../parts.tsx';
import type { Outcome } from './saving.ts';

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
