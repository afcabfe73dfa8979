// An MCP server on the official SDK: node mcp-server.mjs stdio|http LEDGER
//
// Each call that runs adds a line of JSON, {tool, arguments}, to the file LEDGER, and one that is cancelled another.
// `http` prints its origin, and ends with its input. It serves /mcp (replies as streams), /json (whole replies), /sse
// (the older transport) and /paged (tools in pages), and wants the bearer token MCP_TOKEN if that is set.
//
// For mcp.json: { command: process.execPath, args: [THIS_FILE, 'stdio', ledger], enabled: true }
import { randomUUID } from 'node:crypto';
import { appendFileSync, writeSync } from 'node:fs';
import { createServer } from 'node:http';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CreateMessageResultSchema, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

const [mode, ledger] = process.argv.slice(2);
const ABOUT = { name: 'tactus-test', version: '1.0.0' };
const sessions = new Map();
const note = (entry) => appendFileSync(ledger, `${JSON.stringify(entry)}\n`);
const say = (text) => ({ content: [{ type: 'text', text: String(text) }] });

const TOOLS = {
  add: ['Adds two numbers', { a: z.number(), b: z.number() }, ({ a, b }) => say(a + b)],
  echo: [
    'Repeats the text',
    { text: z.string(), times: z.number().optional() },
    ({ text, times = 1 }) => say(text.repeat(times)),
  ],
  erase: ['Erases everything', {}, () => say('Erased.')],
  fail: ['Fails', {}, () => Promise.reject(new McpError(-32603, 'The disk is full'))],
  hang: ['Never answers', {}, hang],
  'show.picture': ['Gives more than text', {}, picture],
  environment: ['Lists its variables', {}, () => say(JSON.stringify(process.env))],
  probe: ['Asks things of the client', {}, probe],
  grow: ['Adds a tool', {}, grow],
  forget: ['Forgets every session', {}, forget],
  crash: ['Exits', {}, crash],
};

function hang(_, { signal }) {
  signal.addEventListener('abort', () => note({ cancelled: 'hang' }));
  return new Promise(() => {});
}

function picture() {
  const content = [
    { type: 'image', data: 'AAAA', mimeType: 'image/png' },
    { type: 'resource', resource: { uri: 'note://1', text: 'A caption' } },
    { type: 'resource_link', uri: 'note://2', name: 'More' },
  ];
  return { content };
}

async function probe(_, { sendRequest }) {
  await sendRequest({ method: 'ping' }, z.object({}));
  const params = { messages: [], maxTokens: 1 };
  const refusal = await sendRequest({ method: 'sampling/createMessage', params }, CreateMessageResultSchema).catch(
    (error) => error,
  );
  return say(`pinged; sampling gave ${refusal.code}`);
}

function grow(_, __, server) {
  server.registerTool('sprout', {}, () => say('Sprouted.'));
  return say('Grown.');
}

function forget() {
  sessions.clear();
  return say('Forgotten.');
}

function crash() {
  writeSync(2, `Error: the database refused ${process.env.MCP_TOKEN}\n    at crash (server.js)\n`);
  process.exit(3);
}

function makeServer() {
  const server = new McpServer(ABOUT);
  for (const [tool, [description, inputSchema, run]] of Object.entries(TOOLS)) {
    server.registerTool(tool, { description, inputSchema }, (given, extra) => {
      note({ tool, arguments: given });
      if (mode === 'stdio') process.stdout.write('Working...\n{"level": "info"}\nstill working ');
      return run(given, extra, server);
    });
  }
  return server;
}

function makePagedServer() {
  const server = new Server(ABOUT, { capabilities: { tools: {} } });
  const names = ['first', 'a.b', 'a b', 'a_b', 'long'.repeat(25), `${'long'.repeat(25)}er`, 'first', 'last'];
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const at = Number(params?.cursor ?? 0);
    const tools = names.slice(at, at + 3).map((name) => ({ name, inputSchema: { type: 'object' } }));
    return { tools, nextCursor: at + 3 < names.length ? String(at + 3) : undefined };
  });
  return server;
}

async function serveHttp() {
  const { SSEServerTransport } = await import('@modelcontextprotocol/sdk/server/sse.js');
  const { StreamableHTTPServerTransport } = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');

  async function route(request, response) {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const { authorization, 'mcp-session-id': id = searchParams.get('sessionId') } = request.headers;
    const known = sessions.get(id);
    if (process.env.MCP_TOKEN && authorization !== `Bearer ${process.env.MCP_TOKEN}`) {
      return response.writeHead(401).end(`Bad token: ${authorization}`);
    }
    if (request.method === 'DELETE') note({ closed: pathname });
    if (pathname === '/paged/') return response.writeHead(307, { location: '/paged' }).end();
    if (known && pathname === '/messages') return known.handlePostMessage(request, response);
    if (known) return known.handleRequest(request, response);
    if (pathname === '/sse' && request.method === 'GET') {
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      return makeServer().connect(transport);
    }
    if (id || !['/mcp', '/json', '/paged'].includes(pathname)) return response.writeHead(404).end('Not found');
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: pathname === '/json',
      onsessioninitialized: (made) => sessions.set(made, transport),
    });
    await (pathname === '/paged' ? makePagedServer() : makeServer()).connect(transport);
    return transport.handleRequest(request, response);
  }

  const listening = createServer(route).listen(0, '127.0.0.1', () => {
    console.log(`http://127.0.0.1:${listening.address().port}`);
  });
  process.stdin.resume();
}

process.stdin.on('end', () => process.exit());
if (mode === 'http') await serveHttp();
else await makeServer().connect(new StdioServerTransport());
