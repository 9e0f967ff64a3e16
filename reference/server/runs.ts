import { randomUUID } from "node:crypto";
import type { ServedTool } from "../mcp/tools.js";

const KEPT_RUNS = 50;

/** The reference has no model, so its runs are the native tool calls that it has made. */
export interface Run {
  id: string;
  userId: string;
  tool: string;
  status: "running" | "completed" | "failed";
  startedAt: string;
}

export class RunHistory {
  private readonly runs: Run[] = [];

  of(userId: string): Run[] {
    return this.runs.filter((run) => run.userId === userId);
  }

  recording(userId: string, { listed, call }: ServedTool): ServedTool {
    return {
      listed,
      call: async (args) => {
        const startedAt = new Date().toISOString();
        const run: Run = { id: randomUUID(), userId, tool: listed.name, status: "running", startedAt };
        if (this.runs.push(run) > KEPT_RUNS) this.runs.shift();
        try {
          const result = await call(args);
          run.status = "completed";
          return result;
        } catch (error) {
          run.status = "failed";
          throw error;
        }
      },
    };
  }
}
