import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import { getRequestListener } from "@hono/node-server";

/** `node` holds Node's own request and response. */
export type FetchHandler = (request: Request, node?: object) => Response | Promise<Response>;

export interface ListenOptions {
  host?: string;
  port?: number;
  /** How long an idle connection is kept, if not for Node's 5 s. */
  keepAliveMs?: number;
  tls?: { key: string | Buffer; cert: string | Buffer };
}

export interface Listening {
  origin: string;
  port: number;
  close(): Promise<void>;
}

/** Listens on a free loopback port, unless told another address. */
export async function listen(listener: RequestListener, options: ListenOptions = {}): Promise<Listening> {
  const { host = "127.0.0.1", tls } = options;
  const server = tls ? createTlsServer(tls, listener) : createServer(listener);
  server.keepAliveTimeout = options.keepAliveMs ?? server.keepAliveTimeout;
  // `closeAllConnections` misses a connection that stalls before its TLS handshake ends.
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  await once(server.listen(options.port ?? 0, host), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    origin: `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${port}`,
    port,
    async close() {
      const closed = once(server.close(), "close");
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

export function toListener(handler: FetchHandler): RequestListener {
  // The library runs inside other people's processes, whose Request and Response are not ours to replace.
  return getRequestListener((request, node) => handler(toNative(request), node), {
    overrideGlobalObjects: false,
  });
}

/** The adapter's own stand-in cannot be copied, as a body limit does to a request with no stated length. */
function toNative({ url, method, headers, body, signal }: Request): Request {
  const init = { method, headers, body, signal, duplex: "half" };
  return new Request(url, init);
}
