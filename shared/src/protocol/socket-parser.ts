// A stock socket.io binary event takes two WebSocket messages and a 39-byte placeholder.
// With this parser, `socket.emit(PACKET_EVENT, bytes)` takes one message: the bytes themselves.
import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';

export const PACKET_EVENT = 'packet';

class RawEncoder extends Encoder {
  override encode(packet: Packet): unknown[] {
    const { type, data, id } = packet;
    const isRaw =
      type === PacketType.EVENT && id === undefined && data.length === 2 && data[0] === PACKET_EVENT;
    return isRaw && data[1] instanceof Uint8Array ? [data[1]] : super.encode(packet);
  }
}

class RawDecoder extends Decoder {
  override add(chunk: string | ArrayBuffer | Uint8Array): void {
    if (typeof chunk === 'string') return super.add(chunk);
    const bytes = chunk instanceof Uint8Array ? chunk : new Uint8Array(chunk);
    this.emitReserved('decoded', { type: PacketType.EVENT, nsp: '/', data: [PACKET_EVENT, bytes] });
  }
}

/** For the client's `parser` option. The server reads and writes the same bytes on the connection itself. */
export const socketParser = { Encoder: RawEncoder, Decoder: RawDecoder };
