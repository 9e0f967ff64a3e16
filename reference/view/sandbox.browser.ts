import { SandboxProxy } from "./sandbox/proxy.js";

new SandboxProxy().start();
