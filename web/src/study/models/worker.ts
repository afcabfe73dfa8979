// Answers a list of parts' names with their models.
import { modelOf } from './catalogue';
import type { Sculpted } from './sculptor';

addEventListener('message', ({ data: names }: MessageEvent<string[]>) => {
  const models = names.flatMap((name): Sculpted[] => {
    const model = modelOf(name);
    if (!model?.index) return [];
    const attributes = Object.entries(model.attributes).map(([key, { array }]) => [key, array] as const);
    return [{ name, attributes, index: model.index.array }];
  });
  postMessage(models);
});
