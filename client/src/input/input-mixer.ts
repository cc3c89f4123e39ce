import type { Fields } from '../../../shared/src/state/fields.ts';

type Values = Readonly<Record<string, unknown>>;

/** Lays the input that a view gives by itself over that of its controls, and sends each change. */
export class InputMixer {
  private readonly fields: Fields;
  private readonly send: (input: Values) => void;
  private heldByControls: Values = {};
  private heldByView: Values = {};

  constructor(fields: Fields, send: InputMixer['send']) {
    this.fields = fields;
    this.send = send;
  }

  fromControls(values: Values): void {
    this.send({ ...values, ...this.heldByView });
    this.heldByControls = this.heldOf(values);
  }

  /** A bad value throws as it is sent, and so is never kept. */
  fromView(values: Values): void {
    const held = this.heldOf({ ...this.heldByView, ...values });
    this.send({ ...values, ...this.heldByControls, ...held });
    this.heldByView = held;
  }

  releaseView(): void {
    this.heldByView = {};
  }

  /** A pulse is sent once. */
  private heldOf(values: Values): Values {
    return Object.fromEntries(
      Object.entries(values).filter(
        ([name, value]) => value !== undefined && this.fields[name]?.kind !== 'pulse',
      ),
    );
  }
}
