interface Lifecycle<Row, Item> {
  create(row: Row): Item;
  update(item: Item, row: Row): void;
  remove(item: Item, id: number): void;
}

/** Returns a function that keeps one item for each of the rows it is given, by id. */
export function forEachRow<Row extends { readonly id: number }, Item>({
  create,
  update,
  remove,
}: Lifecycle<Row, Item>): (rows: readonly Row[]) => void {
  const entries = new Map<number, { item: Item; seenAt: number }>();
  let round = 0;
  return (rows) => {
    round++;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      let entry = entries.get(row.id);
      if (!entry) entries.set(row.id, (entry = { item: create(row), seenAt: round }));
      entry.seenAt = round;
      update(entry.item, row);
    }
    if (entries.size === rows.length) return;
    for (const [id, { item, seenAt }] of entries) {
      if (seenAt === round) continue;
      entries.delete(id);
      remove(item, id);
    }
  };
}
