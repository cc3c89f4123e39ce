import { SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect } from 'vitest';
import { startIssuer } from '../testing/backend-doubles.ts';
import { expectUnbroken, it as base, until } from '../testing/test-server.ts';

const it = base.extend<{ issuer: Awaited<ReturnType<typeof startIssuer>> }>({
  issuer: async ({ onTestFinished }, use) => {
    const issuer = await startIssuer();
    onTestFinished(issuer.close);
    await use(issuer);
  },
});
const EXPIRED = { exp: 1_000_000 };

describe.concurrent('sign-in', () => {
  it('lets no bad ticket change anything, or reach the log or the metrics', async ({ server, issuer }) => {
    await server.start(issuer.settings);
    const ticket = await issuer.ticketFor('ada');
    const ada = await server.join({ ticket });
    const forger = await startIssuer();
    forger.close();
    const claims = { sub: 'ada', iss: issuer.settings.AUTH_ISSUER, aud: 'game', exp: 9e9 };
    const cases = [
      [undefined, 'SIGN_IN_NEEDED'],
      ['nonsense', 'TICKET_INVALID'],
      [await forger.ticketFor('ada'), 'TICKET_INVALID'],
      [new UnsecuredJWT(claims).encode(), 'TICKET_INVALID'],
      [
        await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.alloc(32)),
        'TICKET_INVALID',
      ],
      [await issuer.ticketFor('ada', { aud: 'other' }), 'TICKET_INVALID'],
      [await issuer.ticketFor('ada', { iss: 'other' }), 'TICKET_INVALID'],
      [await issuer.ticketFor('ada', { exp: undefined }), 'TICKET_INVALID'],
      [await issuer.ticketFor(''), 'TICKET_INVALID'],
      [await issuer.ticketFor('ada', { ...EXPIRED, aud: 'other' }), 'TICKET_INVALID'],
      [await issuer.ticketFor('ada', EXPIRED), 'TICKET_EXPIRED'],
      [await issuer.ticketFor('ada', { exp: Math.floor(Date.now() / 1000) - 1 }), 'TICKET_EXPIRED'],
    ];
    for (const [bad, code] of cases) {
      for (const greeting of [{}, { spectate: true }, { roomCode: 'OTHER' }, { roomCode: undefined }])
        expect(await (await server.enter({ ...greeting, ticket: bad })).ended, bad).toBe(code);
    }
    await expectUnbroken(ada);
    expect(await server.metric('lockstep_rooms')).toBe(1);
    expect(ada.client.playback?.names).toEqual(['Ada', '', '', '']);
    const told = [
      ...server.logLines,
      await (await fetch(`${server.url}metrics`)).text(),
      ...ada.packets.map((packet) => Buffer.from(packet)),
    ];
    expect(told.join()).not.toContain(ticket.slice(0, 12));
  });

  it('gives a player their seat on another device, under the name in a large ticket', async ({
    server,
    issuer,
  }) => {
    await server.start({ ...issuer.settings, AUTH_NAME_CLAIM: 'nickname' });
    await server.join({ ticket: await issuer.ticketFor('bob') });
    const ticket = await issuer.ticketFor('ada', { nickname: 'Countess', groups: 'g'.repeat(5500) });
    const laptop = await server.join({ ticket, pageId: 'laptop' });
    const phone = await server.join({ ticket, pageId: 'phone' });
    expect(phone.client.welcome).toMatchObject({ seat: 1, isNameFixed: true });
    await until(() => laptop.client.problem?.code === 'SEAT_TAKEN');
    const declined = new Promise((resolve) => phone.client.events.on('declined', resolve));
    phone.client.rename('Queen');
    expect(await declined).toMatchObject({ code: 'NAME_FIXED' });
    expect(phone.client.playback?.names[1]).toBe('Countess');
  });

  it('lets a tab back in on its expired ticket, but only as itself', async ({ server, issuer }) => {
    await server.start(issuer.settings);
    for (const spectate of [false, true]) {
      const id = spectate ? 'watcher' : 'ada';
      const { token } = await server.join({ ticket: await issuer.ticketFor(id), spectate });
      const back = await server.join({ token, ticket: await issuer.ticketFor(id, EXPIRED), spectate });
      expect(back.client.status).toBe('playing');
      const other = await server.join({ token, ticket: await issuer.ticketFor('eve', EXPIRED), spectate });
      expect(other.client.problem?.code).toBe('TICKET_EXPIRED');
    }
  });

  it('shows no claim that has not been named', async ({ server, issuer }) => {
    await server.start(issuer.settings);
    const address = 'ada@mail.example';
    const ticket = await issuer.ticketFor(address, { name: address, nickname: address, email: address });
    const ada = await server.join({ ticket });
    expect(ada.client.playback?.names[0]).toBe('Ada');
    ada.client.rename('Queen');
    await until(() => ada.client.playback?.names[0] === 'Queen');
    expect(Buffer.concat(ada.packets).includes(address)).toBe(false);
  });

  it('takes only tickets with no audience from a provider that is said to send none', async ({
    server,
    issuer,
  }) => {
    await server.start({ ...issuer.settings, AUTH_AUDIENCE: 'none' });
    for (const claims of [{ aud: 'shop' }, { aud: 'none' }, { aud: ['shop'], ...EXPIRED }]) {
      const { client } = await server.join({ ticket: await issuer.ticketFor('ada', claims) });
      expect(client.problem?.message).toMatch(/not accepted.*AUTH_AUDIENCE/);
    }
    const ticket = await issuer.ticketFor('ada', { aud: undefined });
    expect((await server.join({ ticket })).client.status).toBe('playing');
  });

  it.for([
    [{ status: 503 }, 'answered 503'],
    [{ status: 0 }, 'fetch failed: '],
    [{ body: '{"keys":[]}' }, 'lists no keys'],
    [{ body: '<html>' }, 'as JSON'],
  ] as const)(
    'logs why the keys cannot be had, and lets a newcomer in when they can: %j',
    async ([fault, cause], { server, issuer }) => {
      await server.start(issuer.settings);
      issuer.fault = fault;
      const { client } = await server.join({ ticket: await issuer.ticketFor('ada') });
      expect(client.problem?.code).toBe('SIGN_IN_UNAVAILABLE');
      expect(server.logLines.join()).toContain(cause);
      issuer.fault = undefined;
      await until(() => client.status === 'playing');
    },
  );

  it('takes a key at once that is newer than those in hand, and says so of one that is unknown', async ({
    server,
    issuer,
  }) => {
    await server.start(issuer.settings);
    const enter = async (ticket: string) => (await server.join({ ticket })).client;
    expect((await enter(await issuer.ticketFor('ada'))).status).toBe('playing');
    for (const kid of ['two', undefined]) {
      await issuer.addKey(kid);
      expect((await enter(await issuer.ticketFor('ada'))).status, kid).toBe('playing');
    }
    const forger = await startIssuer();
    forger.close();
    await forger.addKey('three');
    const [ticket, fetchCount] = [await forger.ticketFor('eve'), issuer.fetchCount];
    const crowd = await Promise.all(Array.from({ length: 12 }, () => enter(ticket)));
    expect(new Set(crowd.map(({ problem }) => problem?.code))).toEqual(new Set(['TICKET_INVALID']));
    expect(issuer.fetchCount - fetchCount).toBeLessThan(crowd.length);
    expect(server.logLines.join()).toContain('not among those at AUTH_JWKS_URL');
  });

  it('checks a shared secret', async ({ server }) => {
    const AUTH_SECRET = 's'.repeat(32);
    await server.start({ AUTH_SECRET });
    const sign = (secret: string) =>
      new SignJWT({ sub: 'ada', exp: 9e9 }).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(secret));
    expect((await server.join({ ticket: await sign(AUTH_SECRET) })).client.status).toBe('playing');
    expect((await server.join({ ticket: await sign('x'.repeat(32)) })).client.problem?.code).toBe(
      'TICKET_INVALID',
    );
  });
});
