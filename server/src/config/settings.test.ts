import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readEnvFile } from './env-file.ts';
import { PROJECT_ROOT } from '../project-root.ts';
import { readSettings, SETTING_NAMES, type Settings } from './settings.ts';

const folder = mkdtempSync(join(tmpdir(), 'env-file-'));
afterAll(() => rmSync(folder, { recursive: true }));

function settingsIn(content: string | Buffer): Settings {
  writeFileSync(join(folder, '.env'), content);
  return readSettings(readEnvFile(join(folder, '.env')));
}

describe('settings', () => {
  it('take their defaults when left out or empty, and forgive spaces and case', () => {
    expect(readSettings({ PORT: '', REDIS_URL: '', REFEREE: 'OFF ' })).toMatchObject({
      PORT: 3000,
      REDIS_URL: undefined,
      REFEREE: 'off',
    });
  });

  it.each([
    ['PORT', '70000'],
    ['PORT', '3000.5'],
    ['HOST', 'http://localhost'],
    ['REFEREE', 'maybe'],
    ['MAX_ROOMS', '0'],
    ['MAX_CONNECTIONS', '2,000'],
    ['ALLOWED_ORIGINS', 'game.example'],
    ['ALLOWED_ORIGINS', 'https://*.example'],
    ['FRAME_ANCESTORS', 'portal.example'],
    ['FRAME_ANCESTORS', "https://a.example; script-src 'unsafe-inline'"],
    ['EXTRA_SOURCES', 'https://cdn.*.example'],
    ['EXTRA_SOURCES', 'data:'],
    ['TRUSTED_PROXIES', 'yes'],
    ['TRUSTED_PROXIES', '1, loopback'],
    ['TRUSTED_PROXIES', '100'],
  ])('name the bad one in %s=%s', (name, value) => {
    expect(() => readSettings({ [name]: value })).toThrow(`The setting ${name} is "${value}". It must be`);
  });

  it('do not repeat a bad Redis URL, which may hold a password', () => {
    expect(() => readSettings({ REDIS_URL: 'http://:secret@host' })).toThrow(
      /^The setting REDIS_URL is wrong\. It must be like \S+$/,
    );
  });

  it.each(['se/cret', '12/cret', '/secret', '12?cret', '12#cret', 'se%cret', 'a@se/cret'])(
    'say how to write the Redis password %s, and do not show it',
    (password) => {
      expect(() => readSettings({ REDIS_URL: `redis://user:${password}@host:6379` })).toThrow(
        'The setting REDIS_URL is wrong. It must be like redis://host:6379. ' +
          'In a password, write / as %2F, ? as %3F, # as %23 and % as %25.',
      );
    },
  );

  it.each(['rediss://user:se%2Fcret@host:6380/2', 'redis://host?family=6&password=a@b'])('take %s', (url) => {
    expect(readSettings({ REDIS_URL: url }).REDIS_URL).toBe(url);
  });

  const KEYS = { AUTH_JWKS_URL: 'https://a.example/' };
  const WEBHOOK = {
    RESULT_WEBHOOK_URL: 'https://a.example/',
    RESULT_WEBHOOK_SECRET: `whsec_${'A'.repeat(32)}`,
  };
  it.each([
    [{ ...WEBHOOK, REFEREE: 'off' }, 'RESULT_WEBHOOK_URL needs REFEREE=on'],
    [{ ...WEBHOOK, RESULT_WEBHOOK_SECRET: '' }, 'Set both'],
    [{ ...WEBHOOK, RESULT_WEBHOOK_URL: '' }, 'Set both'],
    [{ ...WEBHOOK, RESULT_WEBHOOK_SECRET: 'hunter2' }, 'RESULT_WEBHOOK_SECRET is wrong. It must'],
    [
      { ...WEBHOOK, RESULT_WEBHOOK_URL: 'https://me:hunter2@a.example/' },
      'RESULT_WEBHOOK_URL is wrong. It must',
    ],
    [{ METRICS_TOKEN: 'hunter 2' }, 'METRICS_TOKEN is wrong. It must'],
    [{ AUTH_SECRET: 'hunter2' }, 'AUTH_SECRET is wrong. It must'],
    [{ AUTH_SECRET: 's'.repeat(32), AUTH_JWKS_URL: 'https://a.example/' }, 'not both'],
    [{ AUTH_AUDIENCE: 'game' }, 'AUTH_AUDIENCE needs AUTH_JWKS_URL or AUTH_SECRET'],
    [{ AUTH_NAME_CLAIM: 'name' }, 'AUTH_NAME_CLAIM needs AUTH_JWKS_URL or AUTH_SECRET'],
    [KEYS, 'needs AUTH_ISSUER and AUTH_AUDIENCE'],
    [{ ...KEYS, AUTH_ISSUER: 'accounts', AUTH_AUDIENCE: ' ' }, 'set AUTH_AUDIENCE=none'],
    [{ ...KEYS, AUTH_AUDIENCE: 'game' }, 'needs AUTH_ISSUER'],
    [{ ...KEYS, AUTH_AUDIENCE: 'none' }, 'needs AUTH_ISSUER'],
  ])('refuse a backend that is half set up, and show no secret: %j', (environment, message) => {
    expect(() => readSettings(environment)).toThrow(message);
  });

  it('let a secret stand alone, for tickets that name no audience', () => {
    expect(readSettings({ AUTH_SECRET: 's'.repeat(32) }).AUTH_AUDIENCE).toBe('none');
  });

  it('are all in the example file, with their defaults', () => {
    const example = readFileSync(join(PROJECT_ROOT, '.env.example'), 'utf8');
    const lines = example.match(/(?<=^# )[A-Z_]+=.*/gm) ?? [];
    expect(lines.map((line) => line.split('=')[0]).sort()).toEqual(SETTING_NAMES.toSorted());
    expect(JSON.stringify(settingsIn(lines.join('\n')))).toBe(JSON.stringify(readSettings({})));
  });
});

describe('a .env file', () => {
  const text = 'PORT=4000\r\n# A comment\r\nREFEREE = "off" # and another\r\n';
  const wide = (content: string): Buffer => Buffer.from(content, 'utf16le');

  it.each([
    ['with Windows line ends', text],
    ['with a byte order mark', `\uFEFF${text}`],
    ['in UTF-16, as PowerShell writes', wide(`\uFEFF${text}`)],
    ['in big-endian UTF-16', wide(`\uFEFF${text}`).swap16()],
    ['in lower case', text.toLowerCase()],
  ])('is read %s', (_, content) => {
    expect(settingsIn(content)).toMatchObject({ PORT: 4000, REFEREE: 'off' });
  });

  it.each(['set PORT=4000', '$env:PORT = 4000', '"PORT=4000"', 'PORT 4000'])(
    'does not pass over %s',
    (line) => {
      expect(() => settingsIn(`REFEREE=off\n${line}`)).toThrow(/^Line 2 of .* Write it as PORT=value\.$/);
    },
  );

  it('does not pass over a line that was added in another encoding', () => {
    expect(() => settingsIn(Buffer.concat([Buffer.from('REFEREE=off\n'), wide('PORT=4000')]))).toThrow(
      'Line 2',
    );
  });

  it('names the mend for an encoding that no mark tells, unless only a comment is in it', () => {
    for (const bytes of [wide(text), Buffer.from('REDIS_URL=redis://:café@host', 'latin1')])
      expect(() => settingsIn(bytes)).toThrow(/^Line 1 of .* Save the file as UTF-8\.$/);
    expect(settingsIn(Buffer.from('PORT=4000 # café', 'latin1')).PORT).toBe(4000);
  });

  it('may be missing, but not hidden behind the .txt that Notepad adds', () => {
    expect(readEnvFile(join(folder, 'none'))).toEqual({});
    writeFileSync(join(folder, 'saved.txt'), text);
    expect(() => readEnvFile(join(folder, 'saved'))).toThrow('Rename');
  });
});
