// A row for each copy of a world. Without a postgres:// WORLD_STORE, this is never loaded.
import { Pool, type QueryResultRow } from 'pg';
import { type Copy, HOLD_MS, type Usage, type WorldStore } from './store.ts';

const CONNECT_MS = 5000;
const QUERY_MS = 15_000;
const MAX_CONNECTIONS = 4;

// One transaction. Without the lock, two relays that start at once would both make the tables.
const MAKE_TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('lockstep_worlds'));
  CREATE TABLE IF NOT EXISTS lockstep_worlds (
    code text, number integer, stored_at timestamptz NOT NULL DEFAULT now(), bytes bytea NOT NULL,
    PRIMARY KEY (code, number)
  );
  CREATE TABLE IF NOT EXISTS lockstep_holds (code text PRIMARY KEY, held_at timestamptz NOT NULL)`;

export class PostgresStore implements WorldStore {
  private readonly pool: Pool;

  private constructor(connectionString: string) {
    this.pool = new Pool({
      connectionString,
      max: MAX_CONNECTIONS,
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: QUERY_MS,
    });
    // An idle connection has broken. The pool drops it, and the next query makes another.
    this.pool.on('error', () => {});
  }

  static async open(url: string): Promise<PostgresStore> {
    const store = new PostgresStore(url);
    await store.pool.query(MAKE_TABLES).catch(async (error: unknown) => {
      await store.close();
      throw error;
    });
    return store;
  }

  async codes(): Promise<string[]> {
    const rows = await this.ask<{ code: string }>('SELECT DISTINCT code FROM lockstep_worlds');
    return rows.map(({ code }) => code);
  }

  async usage(): Promise<Usage> {
    const [usage] = await this.ask<Usage>(`
      SELECT count(DISTINCT code)::integer AS "worldCount", coalesce(sum(length(bytes)), 0)::float8 AS "byteCount"
      FROM lockstep_worlds`);
    return usage;
  }

  copies(code: string): Promise<Copy[]> {
    return this.ask<Copy>(
      `SELECT number, stored_at AS "storedAt", length(bytes) AS "byteCount"
       FROM lockstep_worlds WHERE code = $1 ORDER BY number`,
      code,
    );
  }

  async read(code: string, number: number): Promise<Uint8Array> {
    const text = 'SELECT bytes FROM lockstep_worlds WHERE code = $1 AND number = $2';
    const [row] = await this.ask<{ bytes: Buffer }>(text, code, number);
    if (!row) throw new Error('That copy is gone.');
    return row.bytes;
  }

  async add(code: string, number: number, bytes: Uint8Array): Promise<boolean> {
    const text = `INSERT INTO lockstep_worlds (code, number, bytes) VALUES ($1, $2, $3)
      ON CONFLICT DO NOTHING RETURNING number`;
    return (await this.ask(text, code, number, bytes)).length > 0;
  }

  async remove(code: string, numbers?: readonly number[]): Promise<void> {
    const text =
      'DELETE FROM lockstep_worlds WHERE code = $1 AND ($2::integer[] IS NULL OR number = ANY($2))';
    await this.ask(text, code, numbers ?? null);
  }

  async hold(codes: readonly string[]): Promise<void> {
    await this.ask(
      `INSERT INTO lockstep_holds SELECT unnest($1::text[]), now()
       ON CONFLICT (code) DO UPDATE SET held_at = now()`,
      codes,
    );
  }

  async isHeld(code: string): Promise<boolean> {
    const text = "SELECT FROM lockstep_holds WHERE code = $1 AND held_at > now() - $2 * interval '1 ms'";
    return (await this.ask(text, code, HOLD_MS)).length > 0;
  }

  async release(code: string): Promise<void> {
    await this.ask('DELETE FROM lockstep_holds WHERE code = $1', code);
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async ask<Row extends QueryResultRow>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.pool.query<Row>(text, values)).rows;
  }
}
