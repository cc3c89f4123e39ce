// released.spec.ts shows the settings in a browser. This reads the keys that only one relay or match would use.
import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';

it('what 0.2.0 stored for a tab is still its seat token, its ticket and its mutes', async () => {
  const { sessionStorage } = JSON.parse(
    readFileSync(new URL('0.2.0/browser-storage.json', import.meta.url), 'utf8'),
  );
  vi.stubGlobal('window', {
    name: '',
    sessionStorage: { getItem: (key: string) => sessionStorage[key] ?? null },
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { seatToken, savedTicket, savedMutes } = await import('../../client/src/shell/storage.ts');
  expect(seatToken()).toBe('635f6313aeab83d08618043bf7877b57');
  expect(savedTicket('http://127.0.0.1:38395/')).toBe('made-up-ticket');
  expect([...savedMutes()]).toEqual(['q1e85e-1mcjlgd 505409342']);
});
