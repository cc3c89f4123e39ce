import type { ComponentProps, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { words } from '../../words/index.ts';
import { loading } from '../loading/load-failure.ts';
import { useLifetime } from '../parts.tsx';
import type { NetGraph } from './net-graph.tsx';
import type { Overlay } from './overlay.ts';

type Props = ComponentProps<typeof NetGraph> & { readonly overlay: Overlay };

/** Few players ever open the net graph, so it is downloaded only then. */
export function NetGraphLater({ overlay, ...props }: Props): JSX.Element | undefined {
  const [loaded, setLoaded] = useState<{ NetGraph: typeof NetGraph }>();
  useLifetime(() => {
    loading(words.netGraph, import('./net-graph.tsx')).then(setLoaded, ({ message }: Error) =>
      overlay.toast(message),
    );
  });
  return loaded && <loaded.NetGraph {...props} />;
}
