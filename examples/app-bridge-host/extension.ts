import { ProtocolError, ProtocolErrorCode, type Result } from "@modelcontextprotocol/client";
import { z } from "zod";
import { getConsent } from "./consent.js";

export interface HostedApp {
  name: string;
  resourceUri: string | null;
  /** Stands in for a real host's library, task list and browser. */
  note(effect: string): void;
}

type Handler = (params: unknown, app: HostedApp) => Promise<Result>;

const text = (most: number): z.ZodString => z.string().max(most);
const webUrl = z.url({ protocol: /^https?$/ });

function invalid(message: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  work: (params: z.infer<z.ZodObject<Shape>>, app: HostedApp) => Promise<Result>,
): Handler {
  return (params, app) => {
    const parsed = z.object(shape).safeParse(params ?? {});
    return parsed.success ? work(parsed.data, app) : invalid(z.prettifyError(parsed.error));
  };
}

const METHODS = new Map<string, Handler>([
  [
    "x-allternit/saveArtifact",
    method(
      { title: text(200), mimeType: text(100), content: text(2_000_000) },
      async ({ title, mimeType }, app) => {
        await getConsent(`${app.name} wants to save "${title}" (${mimeType}) to your Artifacts Library.`);
        app.note(`Saved ${title}`);
        const artifactId = crypto.randomUUID();
        return { artifactId, address: `a://artifact/${artifactId}` };
      },
    ),
  ],
  [
    "x-allternit/openInAci",
    method(
      { url: webUrl.optional(), resourceUri: z.string().optional() },
      async ({ url, resourceUri }, app) => {
        if (resourceUri !== undefined && resourceUri !== app.resourceUri)
          invalid("resourceUri is not this View's own.");
        app.note(`Opened ${url ?? resourceUri ?? invalid("Give url or resourceUri.")}`);
        return { opened: true };
      },
    ),
  ],
  [
    "x-allternit/dispatchAgent",
    method(
      { prompt: text(20_000), agentId: text(200).optional() },
      async ({ prompt, agentId = "an agent" }, app) => {
        await getConsent(`${app.name} wants to give ${agentId} this task:`, prompt);
        app.note(`Made a task for ${agentId}`);
        return { taskId: crypto.randomUUID() };
      },
    ),
  ],
  [
    "x-allternit/handoffToComputer",
    method(
      { instructions: text(20_000), url: webUrl.optional() },
      async ({ instructions, url = "a new tab" }, app) => {
        await getConsent(`${app.name} wants the computer-use agent to take over in ${url}:`, instructions);
        app.note(`Handed off in ${url}`);
        return { accepted: true };
      },
    ),
  ],
  ["x-allternit/requestCheckout", async () => ({ error: "unavailable" })],
]);

export const ADVERTISEMENT = { version: 1, methods: [...METHODS.keys()] };

export async function serveExtension(name: string, params: unknown, app: HostedApp): Promise<Result> {
  if (name === "x-allternit/capabilities") return ADVERTISEMENT;
  const handler = METHODS.get(name);
  if (!handler) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
  return handler(params, app);
}
