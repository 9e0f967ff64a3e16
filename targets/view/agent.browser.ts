// Runs in every frame of the host page, before the frame's own scripts.
import { agent } from "./agent/index.js";
import { overhear } from "./agent/messages.js";

Object.defineProperty(window, "conformanceAgent", { value: agent });
overhear();

// A prompt inside a closed shadow root could be neither read nor answered.
const { attachShadow } = Element.prototype;
Element.prototype.attachShadow = function (init) {
  return attachShadow.call(this, { ...init, mode: "open" });
};
