// The scripted model server, for C tests: POST /script sets its options, and GET /seen gives its requests since.
import { startModelServer } from '../support/model-server.mjs';

let pages = {};
const model = await startModelServer({
  other({ path, body }) {
    if (path === '/seen') return model.requests.filter((each) => each.path !== path);
    if (path !== '/script') return pages[path];
    pages = body.pages ?? {};
    model.requests.length = 0;
    Object.assign(model, { models: ['scripted'], context: undefined }, body);
    return {};
  },
});
console.log(model.url);
process.stdin.resume().on('end', () => process.exit());
