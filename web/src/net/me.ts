// Who is using this page. Await `learnMe()` once, and then read `me`. The server checks every right for itself: these
// only decide what is worth showing.
import { ask } from './ask';

export const ROLES = ['stranger', 'guest', 'member', 'admin', 'owner'] as const;
export type Role = (typeof ROLES)[number];

export interface Me {
  /** False while the server is used alone, by its owner. */
  accounts: boolean;
  role: Role;
  id: number;
  /** The handle, which is their player's name too. */
  name: string;
  display_name: string;
  /** The one that a guest is invited to, and when their stay ends. */
  room?: string | null;
  expires?: number | null;
  /** The owner's account is still to be made. */
  needs_owner?: boolean;
}

export const me: Me = { accounts: false, role: 'owner', id: 1, name: 'local', display_name: '' };

/** On the 3D page: whether its room is theirs. Alone, every room is. */
export const here = { hosts: true };

export async function learnMe(): Promise<void> {
  Object.assign(me, await ask<Me>('GET', 'me'));
}

export function isAtLeast(role: Role): boolean {
  return ROLES.indexOf(me.role) >= ROLES.indexOf(role);
}

/** A key in the browser's storage that is only this account's. The owner's is the one that they had alone. */
export function ownKey(key: string): string {
  return me.role === 'owner' ? key : `${key}.${me.id}`;
}

/** Leaves for the page that signs in, which comes back here. */
export function goToSignIn(): void {
  location.replace(`join?next=${encodeURIComponent(location.pathname + location.search + location.hash)}`);
}
