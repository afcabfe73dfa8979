// This person's own videos: adding one, showing it to the room, and deleting it.
import { ask, inRoom } from '../net/ask';
import { isAtLeast } from '../net/me';
import { postFile } from '../net/model-files';
import { describeProgress, describeRefusal } from '../ui/files';
import type { BoardRequest, Video } from './messages';

const MIB = 2 ** 20;

interface Listing {
  videos: Video[];
  max_count: number;
  max_size: number;
  max_total: number;
}

export interface Host {
  send(request: BoardRequest): void;
  toast(message: string): void;
}

export function isVideo({ name, type }: File): boolean {
  return type.startsWith('video/') || /\.(mp4|m4v|mov|webm|mkv)$/i.test(name);
}

export class Library {
  list: readonly Video[] = [];
  /** How the upload that is under way is going. */
  progress = '';
  private queue = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly onProgress: () => void,
  ) {}

  get allowed(): boolean {
    return isAtLeast('member');
  }

  refresh(): void {
    if (this.allowed) this.attempt('Your videos can’t be listed', this.fetch());
  }

  /** One at a time. The first is shown. */
  add(files: readonly File[]): void {
    files.forEach((file, i) => {
      this.queue = this.queue
        .then(() => this.upload(file))
        .then((video) => (i === 0 ? this.show(video) : undefined))
        .catch((error: unknown) => this.host.toast(describeRefusal(file, error)))
        .finally(() => this.report(''));
    });
  }

  show({ id, name }: Video): void {
    const shown = ask('POST', inRoom('screen'), { video: id });
    this.attempt(
      `${name} can’t be shown`,
      shown.then(() => this.host.send({ type: 'screen', do: 'play' })),
    );
  }

  remove({ id, name }: Video): void {
    this.attempt(
      `${name} was not deleted`,
      ask('DELETE', `videos/${id}`).then(() => this.fetch()),
    );
  }

  private attempt(failure: string, work: Promise<unknown>): void {
    work.catch(({ message }: Error) => this.host.toast(`${failure}: ${message}`));
  }

  private async fetch(): Promise<Listing> {
    const listing = await ask<Listing>('GET', 'videos');
    this.list = listing.videos;
    return listing;
  }

  /** The server can refuse for want of room only once it has the whole file, so that is checked here first. */
  private async upload(file: File): Promise<Video> {
    if (!this.allowed) throw new Error('guests can’t add videos.');
    const { videos, max_count: count, max_size: size, max_total: total } = await this.fetch();
    const needed = videos.reduce((sum, video) => sum + video.size, file.size);
    if (file.size <= size && (videos.length >= count || needed > total)) {
      throw new Error(`you may keep ${count} videos, of ${total / MIB} MiB in all. Delete one under Settings, World.`);
    }
    const onProgress = (share: number): void => this.report(describeProgress(file, share, 'Checking'));
    const video = await postFile<Video>(`videos?name=${encodeURIComponent(file.name)}`, file, onProgress, size / MIB);
    this.list = [...this.list, video];
    return video;
  }

  private report(progress: string): void {
    this.progress = progress;
    this.onProgress();
  }
}
