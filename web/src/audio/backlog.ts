// The microphone's newest packets. A dropped socket takes with it whatever the server hadn't finished hearing,
// so those are sent again on the next.
import { PACKET_SECONDS } from './packets';

/** Long enough for a sentence, and the time that it takes to find that a socket is dead and open another. */
const KEPT_SECONDS = 15;
/** Of what has been sent, while the server hears nothing in it: its news of an onset may be on the way. */
const UNSURE_SECONDS = 4;
const FRESH_SECONDS = 0.4;

export class Backlog {
  private packets: ArrayBuffer[] = [];
  /** How many of them the present socket has had, and how many it had before those. */
  private sent = 0;
  private forgotten = 0;

  add(packet: ArrayBuffer): void {
    this.packets.push(packet);
    this.forget(this.packets.length - KEPT_SECONDS / PACKET_SECONDS);
  }

  /** Offers what is waiting, until `send` declines one. Other people shouldn't hear one that is `late`. */
  flush(send: (packet: ArrayBuffer, late: boolean) => boolean): void {
    const fresh = this.packets.length - FRESH_SECONDS / PACKET_SECONDS;
    while (this.sent < this.packets.length && send(this.packets[this.sent], this.sent < fresh)) this.sent++;
  }

  /** The server has finished with this much of what the present socket has had. */
  settle(seconds: number): void {
    this.forget(Math.min(Math.round(seconds / PACKET_SECONDS) - this.forgotten, this.sent));
  }

  /** The server is there, and has no speech under way. */
  settleSilence(): void {
    this.forget(this.sent - UNSURE_SECONDS / PACKET_SECONDS);
  }

  clear(): void {
    this.forget(this.packets.length);
  }

  /** For a new socket. */
  rewind(): void {
    this.sent = this.forgotten = 0;
  }

  private forget(count: number): void {
    if (count <= 0) return;
    this.packets.splice(0, count);
    this.forgotten += Math.min(count, this.sent);
    this.sent = Math.max(this.sent - count, 0);
  }
}
