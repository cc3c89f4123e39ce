// No work is lost: across reloads, tabs, deletes and full storage.
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { writeMap } from '../maps/write.ts';
import { newMap } from './editor.ts';

let items: Record<string, string>;
let mostCharacters: number;

function storageOf(held: Record<string, string>, hasRoom: (after: object) => boolean): object {
  return Object.setPrototypeOf(held, {
    getItem: (key) => held[key] ?? null,
    removeItem: (key) => delete held[key],
    setItem(key, value) {
      if (!hasRoom({ ...held, [key]: value })) throw new Error('The quota has been exceeded.');
      held[key] = value;
    },
  });
}

const sizeOf = (held: object): number => Object.entries(held).flat().join('').length;

/** A page with modules of its own. Pass a tab's `session` again for a reload. */
async function openTab(session: Record<string, string> = {}) {
  vi.resetModules();
  vi.stubGlobal(
    'sessionStorage',
    storageOf(session, () => true),
  );
  const [{ Editor }, shelf] = [await import('./editor.ts'), await import('../maps/shelf.ts')];
  const editor = new Editor();
  /** Adds four blocks. */
  const place = (x: number): void => editor.useToolAt({ x, z: 9 }, 1);
  const sizes = (): number[] =>
    shelf
      .savedMaps()
      .map(({ map }) => map.pieces.length)
      .sort((a, b) => a - b);
  editor.tool = 'cover';
  return { editor, shelf, session, place, sizes };
}

beforeEach(() => {
  [items, mostCharacters] = [{}, Infinity];
  vi.stubGlobal(
    'localStorage',
    storageOf(items, (after) => sizeOf(after) <= mostCharacters),
  );
});
afterEach(() => void vi.unstubAllGlobals());

it('work outlasts the page, even with a fault in it, and leaves a newer map alone', async () => {
  const newer = writeMap(newMap()).replace('"version": 1', '"version": 2');
  Object.assign(items, {
    'lockstep.arena.map.a': newer,
    'lockstep.arena.editor': '{"version":1,"mapId":"a"}',
  });
  const { editor, place, sizes } = await openTab();
  editor.setSymmetry('none');
  for (const x of [5, 6]) place(x);
  expect(editor.problems[0].text).toContain('overlaps');
  expect((await openTab()).editor.draft).toMatchObject({ map: editor.draft.map, symmetry: 'none' });
  expect([sizes(), items['lockstep.arena.map.a']]).toEqual([[6], newer]);
});

it("two tabs on one map build on each other's work", async () => {
  const first = await openTab();
  first.place(3);
  const second = await openTab();
  first.place(6);
  second.editor.followOtherTabs();
  second.place(12);
  first.editor.followOtherTabs();
  expect([first.sizes(), first.editor.draft.map.pieces.length]).toEqual([[16], 16]);
});

it("a tab that missed another's change goes on in a copy, and says so", async () => {
  const first = await openTab();
  first.place(3);
  const second = await openTab();
  for (const x of [6, 12]) first.place(x);
  second.place(15);
  expect([second.sizes(), second.editor.notice]).toEqual([[12, 16], expect.stringContaining('in a copy')]);
});

it('a reload opens the map of its own tab', async () => {
  const first = await openTab();
  first.place(3);
  const second = await openTab();
  second.editor.open(second.shelf.shelve({ ...newMap(), name: 'Other' }));
  expect((await openTab(first.session)).editor.mapId).toBe(first.editor.mapId);
});

it('a deleted map comes back by Undo, or after a reload, and never in place of newer work', async () => {
  const { editor, shelf, place, sizes } = await openTab();
  place(3);
  const other = await openTab();
  editor.delete(shelf.savedMaps()[0]);
  expect([sizes(), editor.draft.map.pieces.length]).toEqual([[], 4]);
  editor.undo();
  expect([sizes(), editor.draft.map.pieces.length, shelf.deletedMaps()]).toEqual([[8], 8, []]);

  editor.delete(shelf.savedMaps()[0]);
  other.place(6);
  const later = await openTab();
  later.editor.restore(later.shelf.deletedMaps()[0]);
  expect(later.sizes()).toEqual([8, 12]);
});

it('a map that does not fit is told of, stays while another is open, and is saved when a delete makes room', async () => {
  const { editor, shelf, place, sizes } = await openTab();
  for (const x of [3, 6]) place(x);
  const [old] = shelf.savedMaps();
  mostCharacters = sizeOf(items);
  editor.open(shelf.shelve({ ...newMap(), name: 'Imported' }));
  expect(editor.notice).toContain('not saving your work');
  editor.open(old);
  expect([editor.notice, sizes()]).toEqual(['', [4, 12]]);

  editor.delete(old);
  expect((await openTab()).shelf.savedMaps()).toMatchObject([{ map: { name: 'Imported' } }]);
  editor.undo();
  expect([sizes(), shelf.unsavedIds()]).toEqual([[4, 12], [old.id]]);
});

it('work goes on without storage, and says so', async () => {
  vi.stubGlobal('localStorage', undefined);
  const { editor, place } = await openTab();
  place(3);
  expect(editor.draft.map.pieces).toHaveLength(8);
  expect(editor.notice).toContain('not saving your work');
});
