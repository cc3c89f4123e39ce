import { pino } from 'pino';
import { describe, expect } from 'vitest';
import { expectUnbroken, it, until } from '../testing/test-server.ts';
import { HookThread } from './hook-thread.ts';
import type { Hooks, Report } from './hook-types.ts';

const never = new Promise<never>(() => {});

describe.concurrent('hooks', () => {
  it('admit or refuse, and a failure refuses that one visitor', async ({ server }) => {
    server.hooks.admit = async ({ ticket = '' }) => {
      if (ticket === 'ticket-that-throws') throw new Error(`No such ticket as ${ticket}`);
      if (ticket === 'hang') await never;
      if (ticket === 'forgot') return undefined as never;
      return ticket === 'banned' ? { refuse: 'You are banned.' } : { id: ticket, name: ticket.toUpperCase() };
    };
    await server.start();
    const hung = server.join({ ticket: 'hang' });
    const ada = await server.join({ ticket: 'ada' });
    expect((await server.join({ ticket: 'banned' })).client.problem?.message).toContain('You are banned.');
    for (const ticket of ['ticket-that-throws', 'forgot'])
      expect((await server.join({ ticket })).client.problem?.code).toBe('SIGN_IN_UNAVAILABLE');
    expect((await hung).client.problem?.code).toBe('SIGN_IN_UNAVAILABLE');
    await expectUnbroken(ada);
    expect(ada.client.playback?.names).toEqual(['ADA', '', '', '']);
    expect(server.logLines.join()).toContain('No such ticket as [ticket]');
  });

  it('filter chat, and a failure blocks that one line', async ({ server }) => {
    server.hooks.filterChat = async ({ text, player, kind }) => {
      if (kind !== 'chat') return text;
      if (text === 'throw') throw new Error('planted');
      if (text === 'hang') await never;
      return text !== 'rude' && `${text} from ${player.name}`;
    };
    await server.start();
    const ada = await server.join();
    const heard: string[] = [];
    ada.client.events.on('chat', ({ text }) => heard.push(text));
    ada.client.events.on('declined', ({ code, text }) => heard.push(`${code} ${text}`));
    for (const text of ['hang', 'throw', 'rude', 'hello']) ada.client.sendChat(text, 'everyone');
    await until(() => heard.length === 4);
    expect(heard.slice(0, 3).sort()).toEqual(['CHAT_BLOCKED rude', 'CHAT_BLOCKED throw', 'hello from Ada']);
    expect(heard[3]).toBe('CHAT_BLOCKED hang');
    await expectUnbroken(ada);
  });

  it('that were written for chat alone filter names too, those from an account as well', async ({
    server,
  }) => {
    server.hooks.admit = ({ ticket }) => ({ name: ticket });
    server.hooks.filterChat = ({ text }) => !/https?:/i.test(text) && text;
    await server.start();
    const ada = await server.join();
    await server.join({ name: 'http://spam' });
    await server.join({ ticket: 'http://account' });
    const declined = new Promise((resolve) => ada.client.events.on('declined', resolve));
    ada.client.rename('http://later');
    expect(await declined).toMatchObject({ code: 'NAME_BLOCKED' });
    await expectUnbroken(ada);
    expect(ada.client.playback?.names).toEqual(['Ada', 'Player', 'Player (2)', '']);
  });

  it('that check a name at the door check a rename too, which ends no match', async ({ server }) => {
    server.hooks.admit = ({ name }) => {
      if (name === 'Throw') throw new Error('planted');
      if (name === 'Darn') return { name: 'D***' };
      return name === 'Rude' ? { refuse: 'Choose another name.' } : {};
    };
    await server.start();
    const ada = await server.join();
    for (const name of ['Rude', 'Throw']) {
      const declined = new Promise((resolve) => ada.client.events.on('declined', resolve));
      ada.client.rename(name);
      expect(await declined).toMatchObject({ code: 'NAME_BLOCKED', text: name });
    }
    expect(ada.client.name).toBe('Ada');
    for (const [name, shown] of [
      ['Darn', 'D***'],
      ['Queen', 'Queen'],
    ]) {
      ada.client.rename(name);
      await until(() => ada.client.playback?.names[0] === shown);
    }
    await expectUnbroken(ada);
  });

  it('hear the events that the game lists, and no others', async ({ server }) => {
    const reports: Report[] = [];
    server.hooks.onEvent = (report) => {
      if (reports.push(report) === 1) throw new Error('planted');
    };
    await expect(server.start({ REFEREE: 'off' })).rejects.toThrow('onEvent');
    await server.start({ REFEREE: 'on' });
    const ada = await server.join({ gameId: 'club' });
    (await server.join()).close();
    ada.client.sendCommand('wave', {});
    ada.client.sendCommand('win', { inTicks: 5 });
    await until(() => reports.length === 2);
    expect(reports.map(({ event }) => event.type)).toEqual(['waved', 'won']);
  });

  it('that cannot be loaded stop the start, with the reason', async () => {
    const thread = new HookThread(new URL('data:text/javascript,throw new Error("planted")'), {}, pino());
    await expect(thread.open()).rejects.toThrow(/hooks\.ts cannot be loaded: .*planted/);
  });

  it('delay no frame by blocking their thread, which is then replaced', async ({
    server,
    onTestFinished,
  }) => {
    const logLines: string[] = [];
    const log = pino({}, { write: (line) => logLines.push(line) });
    const script = new URL('../testing/unruly-hooks-worker.ts', import.meta.url);
    const thread = new HookThread(script, { ...process.env, GREETING: 'hello' }, log);
    onTestFinished(() => thread.close());
    const hooks: Hooks = await thread.open();
    const filter = async (text: string) => hooks.filterChat?.({ text } as never);
    expect(Object.keys(hooks)).toEqual(['filterChat']);
    await server.start();
    const ada = await server.join();
    expect(await filter('stray')).toBe('hello stray');
    await until(() => logLines.length > 0);
    expect(logLines.join()).not.toContain('a secret');
    await expect(filter('nothing')).rejects.toBe('undefined');
    await expect(filter('function')).rejects.toBeDefined();
    filter('block').catch(() => {});
    await expectUnbroken(ada);
    await until(() =>
      Promise.race([filter('again').catch(() => false), new Promise((end) => setTimeout(end, 2000))]),
    );
    await expect(filter('exit')).rejects.toBe('The thread ended.');
  });
});
